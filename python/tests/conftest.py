import pytest


@pytest.fixture(params=["Wispbind", "PaintVolley", "Conveyor", "Intricacy", "Switchtail"])
def name(request: pytest.FixtureRequest) -> str:
    """Each game's id in turn."""
    return f"playfield/{request.param}-v0"
