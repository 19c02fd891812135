"""Makes intake cut and batch files of a few kilobytes as it would large and many ones."""

from contextlib import contextmanager

import pytest

from rolecall.building.plan import per_part
from rolecall.intake import schedule, spans
from rolecall.intake.jobs import FILE_WEIGHT


@contextmanager
def small_parts(span_bytes=2000):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(spans, "SPAN_BYTES", span_bytes)
        patch.setattr(spans, "CHUNK_BYTES", 97)
        patch.setattr(schedule, "SMALL_BYTES", span_bytes)
        patch.setattr(schedule, "MANY_FILES", 2)
        patch.setattr(schedule, "BATCH_WEIGHT", 3 * FILE_WEIGHT)
        patch.setattr(per_part, "WORTHWHILE_BYTES", 0)
        yield


def public_tables(warehouse, names=None, without="build_fingerprint"):
    """A digest of each table's rows, in no order."""
    digest = f"""select '{{0}}', count(*), md5(string_agg(t::string, '' order by t::string))
        from (select columns(lambda name: name != '{without}') from {{0}}) as t"""
    listed = """select object_name from reference.warehouse_objects
        where schema_name = 'main' and object_type = 'table'"""
    names = names or [name for (name,) in warehouse.rows(listed)]
    return {
        row[0]: row[1:] for row in warehouse.rows(" union all ".join(map(digest.format, names)))
    }
