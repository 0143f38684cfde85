import subprocess
import sys
from pathlib import Path

import cryptography_vectors
import pytest


@pytest.fixture(scope="session")
def run_cli():
    """Runs the command line as a user would. stdout comes back as bytes, and stderr as text."""

    def run(*args, stdin=b"", **options):
        command = [sys.executable, "-m", "slicecrypt", *map(str, args)]
        done = subprocess.run(command, input=stdin, capture_output=True, **options)
        done.stderr = done.stderr.decode(errors="replace")
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def nist():
    """The folder with NIST's ECB and CBC files, and RFC 3686's under CTR."""
    return Path(cryptography_vectors.__file__).parent / "ciphers" / "AES"


@pytest.fixture
def lasting_board():
    """A terminal whose board outlives the host, as a real one does."""
    command = [sys.executable, "-m", "slicecrypt", "sim", "ttable32?modes=ecb,cbc,ctr"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield server.stdout.readline().strip()
        server.terminate()
