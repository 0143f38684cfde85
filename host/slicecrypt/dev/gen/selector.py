"""The committed `slicecrypt_core` and its header, which know the whole catalogue."""

from pathlib import Path

from slicecrypt.dev.gen import banner
from slicecrypt.rtl import catalogue
from slicecrypt.rtl.selector import HEADER, SELECTOR, backlog, header, selector
from slicecrypt.support.paths import RTL

__all__ = ["HEADER", "SELECTOR", "backlog", "files", "header", "selector"]


def files() -> dict[Path, str]:
    cores = list(catalogue.load().values())
    return {
        RTL / "cores" / SELECTOR: banner(__name__) + selector(cores),
        RTL / "include" / HEADER: banner(__name__) + header(cores),
    }
