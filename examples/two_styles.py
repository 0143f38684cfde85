"""The T-table and the composite-field style in CBC and CTR: python two_styles.py [FOLDER [PORT]]"""

import sys
from pathlib import Path

import slicecrypt
from slicecrypt.bench import bench
from slicecrypt.compare import Method, compare, write

CORES = ("ttable32", "tower128")
folder = Path(sys.argv[1] if len(sys.argv) > 1 else "two_styles")
port = sys.argv[2] if len(sys.argv) > 2 else f"sim://{','.join(CORES)}"

# Throughput against area, from the published figures.
results, failures = compare(CORES, Method(peers=False))
for error in failures.values():
    raise error
write(results, folder)

# Throughput against packet size, counted on one board that holds both cores.
with slicecrypt.connect(port) as board:
    measured = bench(board, modes=["cbc", "ctr"], directions="encrypt", packet_bytes=[16, 128, 1024])
measured.write(csv=folder / "rates.csv", plot=folder / "rates.png")

for r in measured.results:
    print(
        f"{r.core}, {r.mode.upper()}, {r.packet_bytes} bytes: {r.mbps_per_slice_with_engine:.3g} Mbps a slice"
    )
print(f"Each is of the core with its engine. The tables, plots and sources are in {folder}.")
