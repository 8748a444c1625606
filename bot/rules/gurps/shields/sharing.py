"""Sharing points among facings."""


def level_up(points: dict[str, int], amount: int, normal: int) -> dict[str, int]:
    """As if points went one at a time to the lowest facing, ties in listed order, and none above normal."""
    amount = min(amount, sum(normal - held for held in points.values()))
    lowest = sorted(points.values())
    while lowest:
        level, spare = divmod(amount + sum(lowest), len(lowest))
        if level >= lowest.pop():
            raised = [facing for facing, held in points.items() if held <= level]
            return {facing: level + (place < spare) for place, facing in enumerate(raised)}
    return {}
