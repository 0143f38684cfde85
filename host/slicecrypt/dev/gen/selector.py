"""The committed selectors and their header, which know the whole catalogue."""

from pathlib import Path

from slicecrypt.dev.gen import banner
from slicecrypt.rtl import catalogue
from slicecrypt.rtl.selector import (
    HEADER,
    SELECTOR,
    SLOTS_SELECTOR,
    header,
    selector,
    slots_selector,
)
from slicecrypt.support.paths import RTL


def files() -> dict[Path, str]:
    cores = list(catalogue.load().values())
    return {
        RTL / "cores" / SELECTOR: banner(__name__) + selector(cores),
        RTL / "cores" / SLOTS_SELECTOR: banner(__name__) + slots_selector(cores),
        RTL / "include" / HEADER: banner(__name__) + header(cores),
    }
