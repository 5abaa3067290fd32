"""NATS with passwords, tokens, credentials files and TLS."""

import base64
import binascii
import itertools
import json
import socket

import pytest
from daemon_support import verdict
from nacl.signing import SigningKey
from tls_support import certificate

KEY_KINDS = {"operator": 14 << 3, "account": 0, "user": 20 << 3}
SEED_KIND = 18 << 3


def judges_through_a_worker(cluster, **env):
    daemon = cluster.start(env=env)
    cluster.worker(**env)
    return verdict(daemon.submit()) == "AC"


def refusal(cluster, *args, url=None, **env):
    """What the daemon and a worker both say as they exit."""
    ws, nats = cluster.daemon.ws, ["--nats", url or cluster.nats.url, *args]
    daemon = ["--listen", "127.0.0.1:0", "--data", cluster.daemon.data]
    worker = ["--worker", "--server", cluster.nats.url.replace("nats:", "http:")]
    env["JUDGE_TOKEN"] = "unused"
    said = [ws.judge(*nats, *own, program="judged", env=env, code=2) for own in (daemon, worker)]
    assert said[0].stderr.splitlines()[-1] == said[1].stderr.splitlines()[-1]
    return said[0].stderr


@pytest.mark.parametrize("place", ["url", "environment"])
def test_a_password_is_used_and_never_shown(ws, cluster, place):
    ws.problem()
    nats = cluster.nats.start(authorization={"user": "judge", "password": "s3cret"})
    said = refusal(cluster, url=nats.url.replace("//", "//judge:gu3ss@"))
    assert "Authorization Violation" in said and "gu3ss" not in said
    env = {"JUDGE_NATS_USER": "judge", "JUDGE_NATS_PASSWORD": "s3cret"}
    if place == "url":
        nats.url, env = nats.url.replace("//", "//judge:s3cret@"), {}
    assert judges_through_a_worker(cluster, **env) and "s3cret" not in cluster.daemon.log()


def test_a_server_without_jetstream_is_named(ws, cluster):
    ws.problem()
    options = ["--listen", "127.0.0.1:0", "--nats", cluster.nats.start(jetstream=False).url]
    assert "nats-server -js" in ws.judge(*options, program="judged", code=2).stderr


class Identity:
    """A key pair as NATS spells it: a kind, the key and a CRC, in base 32."""

    def __init__(self, kind):
        self.kind, self.key = kind, SigningKey.generate()
        prefix = KEY_KINDS[kind]
        self.public = self.spell(bytes([prefix]) + bytes(self.key.verify_key))
        self.seed = self.spell(
            bytes([SEED_KIND | prefix >> 5, prefix << 3 & 255]) + bytes(self.key)
        )

    @staticmethod
    def spell(data):
        checked = data + binascii.crc_hqx(data, 0).to_bytes(2, "little")
        return base64.b32encode(checked).decode().rstrip("=")

    def vouch_for(self, other, **rights):
        def encode(data):
            return base64.urlsafe_b64encode(data).decode().rstrip("=")

        nats = {"type": other.kind, "version": 2, **rights}
        claims = {"iat": 1, "iss": self.public, "sub": other.public, "nats": nats}
        parts = [{"typ": "JWT", "alg": "ed25519-nkey"}, claims]
        text = ".".join(encode(json.dumps(part).encode()) for part in parts)
        return f"{text}.{encode(self.key.sign(text.encode()).signature)}"


def credentials(account, user=None):
    user = user or Identity("user")
    parts = {
        "NATS USER JWT": account.vouch_for(user, subs=-1, data=-1, payload=-1),
        "USER NKEY SEED": user.seed,
    }
    return "".join(f"-----BEGIN {n}-----\n{v}\n------END {n}------\n\n" for n, v in parts.items())


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_credentials_file_signs_in(ws, cluster, line_end):
    ws.problem()
    operator, system, account = Identity("operator"), Identity("account"), Identity("account")
    unlimited = dict.fromkeys(["subs", "data", "payload", "conn", "mem_storage", "streams"], -1)
    cluster.nats.start(
        operator=operator.vouch_for(operator),
        system_account=system.public,
        resolver="MEMORY",
        resolver_preload={
            system.public: operator.vouch_for(system),
            account.public: operator.vouch_for(account, limits={**unlimited, "consumer": -1}),
        },
    )
    stranger = ws.write("stranger.creds", credentials(Identity("account")))
    assert "--nats-credentials" in refusal(cluster, "--nats-credentials", stranger)
    assert "bad.creds" in refusal(cluster, "--nats-credentials", ws.write("bad.creds", "?"))
    assert "absent.creds" in refusal(cluster, "--nats-credentials", "absent.creds")
    saved = "\ufeff" * (line_end != "\n") + credentials(account).replace("\n", line_end)
    cluster.nats_options = ["--nats-credentials", ws.write("judge.creds", saved)]
    assert judges_through_a_worker(cluster)


def test_tls_checks_both_ends_and_never_falls_back(ws, cluster):
    ws.problem()
    nats = cluster.nats.start()
    assert "certificate" in refusal(cluster, url=nats.url.replace("nats:", "tls:"))

    misnamed, misnamed_key = certificate(ws.temp, "misnamed", "127.0.0.2")
    nats.kill()
    nats.start(tls={"cert_file": misnamed, "key_file": misnamed_key, "timeout": 60})
    assert "SSL" in refusal(cluster, "--nats-ca", misnamed)

    (server, server_key), (client, client_key) = (certificate(ws.temp, n) for n in ("s", "c"))
    nats.kill()
    asking = {"ca_file": client, "verify": True, "timeout": 60}
    nats.start(tls={"cert_file": server, "key_file": server_key, **asking})
    assert "--nats-ca" in refusal(cluster)
    cluster.nats_options = ["--nats-ca", server, "--nats-cert", client, "--nats-key", client_key]
    assert judges_through_a_worker(cluster)


def test_a_signature_that_begins_with_zero_does_not_end_the_sign_in(ws):
    ws.problem()
    user = Identity("user")
    nonces = map(str, itertools.count())
    unlucky = next(n for n in nonces if user.key.sign(n.encode()).signature[0] == 0)
    lucky = next(n for n in nonces if user.key.sign(n.encode()).signature[0] != 0)
    saved = ws.write("judge.creds", credentials(Identity("account"), user))
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(30)
        options = ["--nats", f"nats://127.0.0.1:{server.getsockname()[1]}"]
        options += ["--nats-credentials", saved, "--listen", "127.0.0.1:0"]
        with ws.start(*options, program="judged") as daemon:
            signed = False
            for nonce in unlucky, lucky:
                with server.accept()[0] as client, client.makefile("rwb", 0) as stream:
                    info = json.dumps({"nonce": nonce, "auth_required": True})
                    stream.write(f"INFO {info}\r\n".encode())
                    signed = b'"sig"' in stream.readline()
                    stream.readline()
                    stream.write(b"-ERR 'Authorization Violation'\r\n")
                if signed:
                    break
            assert signed and daemon.wait(30) == 2
