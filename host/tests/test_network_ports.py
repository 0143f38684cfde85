"""A board behind a serial server, which the test runs on the loopback address."""

import socket
import threading
from contextlib import suppress
from types import SimpleNamespace

import pytest
from Crypto.Cipher import AES
from serial import rfc2217

import slicecrypt
from slicecrypt.sim.port import VirtualPort

DATA = bytes(range(256)) * 64


class ServedPort(VirtualPort):
    cts = dsr = ri = cd = False


def serve(listener, port, telnet):
    connection, _ = listener.accept()
    with connection, suppress(ConnectionError):
        manager = telnet and rfc2217.PortManager(port, SimpleNamespace(write=connection.sendall))
        while data := connection.recv(1 << 16):
            port.write(b"".join(manager.filter(data)) if manager else data)
            answer = port.read(1 << 16)
            connection.sendall(b"".join(manager.escape(answer)) if manager else answer)


@pytest.fixture
def board(request, monkeypatch):
    # The host waits in real time, so the server must not simulate a still line for long.
    monkeypatch.setattr("slicecrypt.sim.port._PATIENCE", 25_000)
    url = "sim://ttable32?modes=ecb,cbc,ctr"
    with socket.create_server(("127.0.0.1", 0)) as listener, ServedPort.from_url(url) as port:
        server = threading.Thread(
            target=serve, args=(listener, port, request.param == "rfc2217"), daemon=True
        )
        server.start()
        with slicecrypt.connect(f"{request.param}://127.0.0.1:{listener.getsockname()[1]}") as board:
            yield board
        server.join()


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("board", ["socket", "rfc2217"], indirect=True)
def test_a_network_port_gives_the_right_bytes_in_few_reads(board, monkeypatch):
    reads, read = [], board.link.port.read
    monkeypatch.setattr(board.link.port, "read", lambda size: reads.append(size) or read(size))
    assert board.new(DATA[:16], "ecb").encrypt(DATA) == AES.new(DATA[:16], AES.MODE_ECB).encrypt(DATA)
    assert len(reads) < len(DATA) / 8
