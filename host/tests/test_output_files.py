"""Plaintext is its owner's alone, exit 0 means that all was written, and tools stop with their command."""

import os
import signal
import stat
import struct
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from Crypto.Cipher import AES

from slicecrypt.support import atomic

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's ACLs and limits")
KEY = bytes(range(16))
CTR = ("--port", "sim://ttable32", "--key", KEY.hex(), "--mode", "ctr", "--iv", KEY.hex())
ACCESS, DEFAULT, NOBODY = "system.posix_acl_access", "system.posix_acl_default", 0xFFFFFFFF
#: The owner and user 1234 may read and write, and the group may not.
ACL = struct.pack("<I", 2) + b"".join(
    struct.pack("<HHI", *entry)
    for entry in ((1, 6, NOBODY), (2, 6, 1234), (4, 0, NOBODY), (0x10, 6, NOBODY), (0x20, 0, NOBODY))
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").write_bytes(b"a secret")


def permissions(name):
    return stat.S_IMODE(os.stat(name).st_mode)


def set_acl(name, kind):
    try:
        os.setxattr(name, kind, ACL)
    except OSError:
        pytest.skip("this file system has no ACLs")


def replace(name):
    with atomic.writing(name, private=True) as file:
        assert [permissions(draft) for draft in Path().glob(".*.partial")] == [0o600]
        file.write(b"new")


@pytest.mark.parametrize(("command", "expected"), [("decrypt", 0o600), ("encrypt", 0o644)])
def test_new_plaintext_is_its_owners_alone(run_cli, command, expected):
    assert run_cli(command, *CTR, "in", "out", umask=0o022).returncode == 0
    assert permissions("out") == expected


def test_a_draft_is_private_from_the_start():
    replace("new")


def test_a_replaced_file_keeps_its_acl():
    set_acl("in", ACCESS)
    replace("in")
    assert os.getxattr("in", ACCESS) == ACL


def test_a_replaced_file_does_not_gain_its_folders_acl():
    os.chmod("in", 0o640)
    set_acl(".", DEFAULT)
    replace("in")
    assert (permissions("in"), ACCESS in os.listxattr("in")) == (0o640, False)


def test_a_file_that_cannot_keep_its_group_is_not_opened_to_another(monkeypatch):
    def refuse(*_):
        raise PermissionError

    os.chmod("in", 0o660)
    monkeypatch.setattr(os, "chown", refuse)
    replace("in")
    assert permissions("in") == 0o600


def test_encrypting_in_place_is_refused_while_the_plaintext_has_another_name(run_cli):
    os.link("in", "other")
    done = run_cli("encrypt", *CTR, "in", "in")
    assert (done.returncode, "hard link" in done.stderr) == (2, True)
    assert (sorted(os.listdir()), Path("in").read_bytes()) == (["in", "other"], b"a secret")


SPOOLING = """
import resource, sys
from slicecrypt.cli import main
from slicecrypt.device import packet_files
from slicecrypt.support import spool
packet_files.CHUNK, spool.IN_MEMORY = 64, 128
assert main(["info", "--port", "sim://ttable32"]) == 0  # builds the board before the limit
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]), resource.RLIM_INFINITY))
print(end="plaintext:", flush=True)
sys.exit(main(sys.argv[2:]))
"""


@pytest.mark.parametrize(("room", "size"), [(64, 129), (299, 300)])
def test_too_little_room_to_hold_a_message_gives_none_of_it(room, size):
    message = b"".join(AES.new(KEY, AES.MODE_GCM, nonce=KEY).encrypt_and_digest(bytes(size)))
    command = [sys.executable, "-B", "-c", SPOOLING, str(room), "decrypt", *CTR, "--mode", "gcm", "-", "-"]
    done = subprocess.run(command, input=message, capture_output=True)
    assert (done.returncode, done.stdout.partition(b"plaintext:")[1:]) == (2, (b"plaintext:", b""))
    assert b"set TMPDIR" in done.stderr


IN_A_TOOL = """
import sys
from concurrent.futures import ThreadPoolExecutor
from slicecrypt.support import program, tools
def work():
    tools.run(["sh", "-c", "sleep 60 & echo $! > pid.new; mv pid.new pid; wait"])
def in_a_thread():
    with ThreadPoolExecutor() as pool:
        pool.submit(work).result()
sys.exit(program.exit_status(globals()[sys.argv[1]]))
"""


@pytest.mark.parametrize("where", ["work", "in_a_thread"])
def test_sigterm_stops_a_tool_and_what_it_started(where):
    with subprocess.Popen([sys.executable, "-c", IN_A_TOOL, where], stderr=subprocess.DEVNULL) as process:
        while process.poll() is None and not os.path.exists("pid"):
            time.sleep(0.02)
        grandchild = psutil.Process(int(Path("pid").read_text()))
        process.send_signal(signal.SIGTERM)
        assert process.wait(20) == 130
    assert not grandchild.is_running() or grandchild.status() == psutil.STATUS_ZOMBIE
