"""Users who each hold an event stream, and fetch the standings on a second connection.

They stand for other machines but share this one's cores, so they run at the lowest priority, and
count what they get without parsing it. crowd_row.py drives them with lines of JSON:

    stdin   {"port", "tokens", "period", "least_bytes", "stream", "standings"}, the last two being
            paths; the users arrive over one period
    stdout  {"start"}, the schedule's start on the monotonic clock, once all have been served
    stdin   {"fetches", "events"}: the fetches due in all, and the events due to each stream
    stdout  a report, once those have come

Anything that the daemon refuses, cuts short or leaves undone ends the process with a message."""

import json
import os
import re
import resource
import select
import socket
import sys
import time

# It sleeps between passes and not on the sockets, so that the daemon's writes need not wake it.
PASS_SECONDS = 0.005
MAX_BEHIND_SECONDS, MAX_SECONDS = 2, 600
HEAD_BYTES = 4096
BUFFER = bytearray(1 << 20)


def require(condition, complaint):
    if not condition:
        sys.exit(f"crowd: {complaint}")


class Connection:
    def __init__(self, port, token, path):
        self.path = path
        self.request = (
            f"GET /api/v1/{path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n"
            f"Authorization: Bearer {token}\r\n\r\n"
        ).encode()
        self.socket = socket.create_connection(("127.0.0.1", port), MAX_BEHIND_SECONDS)
        self.socket.setblocking(False)
        self.head = None  # What has come of the reply's head, while that is awaited.

    def ask(self):
        self.head = b""
        self.socket.sendall(self.request)

    def receive(self, most=0, flags=0):
        count = self.socket.recv_into(BUFFER, most, flags)
        if not count:
            sys.exit(f"crowd: the daemon closed a connection for /{self.path}")
        return count

    def read_head(self):
        """Gives the head once it is whole, and the first bytes of the body."""
        count = self.receive(HEAD_BYTES)
        self.head += BUFFER[:count]
        head, whole, body = self.head.partition(b"\r\n\r\n")
        if not whole:
            return None, b""
        require(head.startswith(b"HTTP/1.1 200"), f"/{self.path} gave {self.head[:400]}")
        self.head = None
        return head, body


class Stream(Connection):
    EVENT = b"event: submission\n"

    def __init__(self, port, token, path):
        super().__init__(port, token, path)
        self.events = 0
        self.ask()

    def read(self):
        if self.head is None:
            self.events += BUFFER.count(self.EVENT, 0, self.receive())
        else:
            self.events += self.read_head()[1].count(self.EVENT)


class Fetcher(Connection):
    def __init__(self, port, token, path, least_bytes):
        super().__init__(port, token, path)
        self.least_bytes = least_bytes
        self.asked_at = None  # While a reply is awaited.
        self.unread = self.fetches = self.bytes = self.slowest = 0

    def fetch(self):
        require(self.asked_at is None, "a user's standings had not come when the next were due")
        self.asked_at = time.monotonic()
        self.ask()

    def read(self):
        if self.head is None:
            # With MSG_TRUNC the kernel counts the bytes and drops them, without a copy.
            self.unread -= self.receive(flags=socket.MSG_TRUNC)
        else:
            head, body = self.read_head()
            if not head:
                return
            length = re.search(rb"(?i)\r\ncontent-length: *(\d+)", head)
            require(length and int(length[1]) >= self.least_bytes, f"short standings: {head}")
            self.bytes += int(length[1])
            self.unread = int(length[1]) - len(body)
        require(self.unread >= 0, "standings ran past their Content-Length")
        if self.unread == 0:
            self.fetches += 1
            self.slowest = max(self.slowest, time.monotonic() - self.asked_at)
            self.asked_at = None


class Crowd:
    def __init__(self, port, tokens, period, least_bytes, stream, standings):
        self.stream, self.standings = stream, standings
        self.port, self.tokens, self.period, self.least_bytes = port, tokens, period, least_bytes
        self.streams, self.fetchers = [], []
        self.epoll, self.readers = select.epoll(), {}
        self.start, self.asked, self.behind = time.monotonic(), 0, 0

    def add_user(self, token):
        self.streams.append(Stream(self.port, token, self.stream))
        self.fetchers.append(Fetcher(self.port, token, self.standings, self.least_bytes))
        for connection in (self.streams[-1], self.fetchers[-1]):
            self.readers[connection.socket.fileno()] = connection.read
            self.epoll.register(connection.socket, select.EPOLLIN)

    def ask_what_is_due(self):
        count = len(self.tokens)
        while (behind := time.monotonic() - self.start - self.asked * self.period / count) >= 0:
            require(behind < MAX_BEHIND_SECONDS, "too little CPU was left to keep the schedule")
            self.behind = max(self.behind, behind)
            if self.asked < count:
                self.add_user(self.tokens[self.asked])
            self.fetchers[self.asked % count].fetch()
            self.asked += 1

    def read(self):
        time.sleep(PASS_SECONDS)
        for descriptor, _ in self.epoll.poll(0):
            self.readers[descriptor]()

    def run_until(self, condition):
        while not condition():
            require(time.monotonic() - self.start < MAX_SECONDS, "the round did not end")
            self.ask_what_is_due()
            self.read()

    def has_arrived(self):
        return (
            self.asked >= len(self.tokens)
            and all(fetcher.fetches for fetcher in self.fetchers)
            and all(stream.head is None for stream in self.streams)
        )

    def finish(self, fetches, events):
        self.run_until(lambda: self.asked >= fetches)
        deadline = time.monotonic() + self.period
        while True:
            missing = self.asked - sum(fetcher.fetches for fetcher in self.fetchers)
            starved = sum(stream.events < events for stream in self.streams)
            if not missing and not starved:
                return
            complaint = f"{missing} standings never came, and {starved} streams lack events"
            require(time.monotonic() < deadline, complaint)
            self.read()

    def report(self):
        return {
            "fetches": sum(fetcher.fetches for fetcher in self.fetchers),
            "bytes": sum(fetcher.bytes for fetcher in self.fetchers),
            "slowest": max(fetcher.slowest for fetcher in self.fetchers),
            "events": sum(stream.events for stream in self.streams),
            "behind": self.behind,
            "cpu": time.process_time(),
            "seconds": time.monotonic() - self.start,
        }


def main():
    plan = json.loads(input())
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    require(most_files > 2 * len(plan["tokens"]) + 16, "the limit on open files is too low")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    os.sched_setscheduler(0, os.SCHED_IDLE, os.sched_param(0))
    crowd = Crowd(**plan)
    crowd.run_until(crowd.has_arrived)
    print(json.dumps({"start": crowd.start}), flush=True)
    crowd.run_until(lambda: select.select([sys.stdin], [], [], 0)[0])
    crowd.finish(**json.loads(input()))
    print(json.dumps(crowd.report()), flush=True)


if __name__ == "__main__":
    main()
