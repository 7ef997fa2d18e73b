from ddd_tui.runtime import load


def test_animation_goes_when_the_server_is_busy_and_returns_only_when_it_is_calm(monkeypatch):
    clocks = {"wall": 0.0, "cpu": 0.0}
    monkeypatch.setattr(load, "monotonic", lambda: clocks["wall"])
    monkeypatch.setattr(load, "thread_time", lambda: clocks["cpu"])
    meter, verdicts = load.LoadMeter(), []
    for share in (0.3, 0.8, 0.3, 0.05):
        clocks.update(wall=clocks["wall"] + 60, cpu=clocks["cpu"] + 60 * share)
        verdicts.append(meter.busy)
    assert verdicts == [False, True, True, False]
