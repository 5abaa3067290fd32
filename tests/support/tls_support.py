"""Certificates, and a proxy that puts TLS in front of a test's daemon."""

import asyncio
import ssl
import subprocess
import threading
from contextlib import contextmanager, suppress

BAD_GATEWAY = b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\nConnection: close\r\n\r\n"


def certificate(folder, name, address="127.0.0.1"):
    """Self-signed, so it is its own authority."""
    paths = str(folder / f"{name}.pem"), str(folder / f"{name}.key")
    command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -days 2".split()
    command += ["-subj", f"/CN={name}", "-addext", f"subjectAltName=IP:{address}"]
    subprocess.run(
        [*command, "-out", paths[0], "-keyout", paths[1]], check=True, capture_output=True
    )
    return paths


async def pump(reader, writer):
    with suppress(OSError):
        while data := await reader.read(1 << 16):
            writer.write(data)
            await writer.drain()
    writer.close()


@contextmanager
def tls_proxy(folder, daemon):
    """Gives its URL. While the daemon is away it answers 502, as nginx does."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*certificate(folder, "proxy"))

    async def relay(reader, writer):
        with suppress(OSError, asyncio.CancelledError):
            request = await reader.read(1 << 16)
            try:
                replies, upstream = await asyncio.open_connection("127.0.0.1", daemon.port)
                upstream.write(request)
                await asyncio.gather(pump(reader, upstream), pump(replies, writer))
            except ConnectionError:
                writer.write(BAD_GATEWAY)
        writer.close()

    with asyncio.Runner(loop_factory=asyncio.new_event_loop) as runner:
        server = runner.run(asyncio.start_server(relay, "127.0.0.1", 0, ssl=context))
        loop = runner.get_loop()
        thread = threading.Thread(target=loop.run_forever)
        thread.start()
        try:
            yield f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        finally:
            loop.call_soon_threadsafe(loop.stop)
            thread.join()
            server.close()
