"""A pytest plugin: the garbage collector leaves alone what was imported, which is most of what there is."""

import gc


def pytest_collection_finish():
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)
