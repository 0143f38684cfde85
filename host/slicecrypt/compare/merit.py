"""The papers' figures of merit. Each holds in any units, so compare only values made in the same ones."""


def mbps(block_bits: int, mhz: float, cycles_per_block: float) -> float:
    return block_bits * mhz / cycles_per_block


def per_area(throughput: float, area: float) -> float:
    return throughput / area


def per_area_squared(throughput: float, area: float) -> float:
    """Yu and Aagaard's second measure, for those who value area above speed."""
    return throughput / area**2


def overall_resource_cost(area: float, peak_power: float, energy: float, throughput: float) -> float:
    """Wang's, from section 6.4.4 of the thesis. Lower is better."""
    return area * peak_power * energy / throughput
