import socket

import pytest

from devstack import process


def test_a_port_is_given_out_once_and_never_while_something_listens(monkeypatch):
    ports = [process.free_port() for _ in range(2)]
    with socket.create_server(("127.0.0.1", 0)) as listener:
        taken = [*ports, listener.getsockname()[1]]
        monkeypatch.setattr(process, "_PORTS", taken * 40)

        with pytest.raises(OSError, match="no free port"):
            process.free_port()

    for port in ports:
        socket.create_server(("127.0.0.1", port)).close()
