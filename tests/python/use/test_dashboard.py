"""The Superset dashboard keeps up with the marts. `make superset` tries it in Superset itself."""

import runpy
import zipfile
from collections import Counter

import duckdb
import pytest
import yaml

from support.places import REPO

BUNDLE = runpy.run_path(REPO / "bi/superset/bundle.py")
CHARTS = BUNDLE["DASHBOARD"]["charts"]


def test_each_chart_reads_columns_that_its_dataset_has(sample, tmp_path):
    BUNDLE["write_bundle"](sample.path, tmp_path / "bundle.zip")
    with zipfile.ZipFile(tmp_path / "bundle.zip") as archive:
        assert b"?access_mode=read_only" in archive.read("rolecall/databases/rolecall.yaml")
        for chart in CHARTS:
            data = yaml.safe_load(archive.read(f"rolecall/datasets/rolecall/{chart['mart']}.yaml"))
            used = {*chart.get("columns", []), *chart.get("stack", [])}
            used |= {chart[key] for key in ("axis", "order") if key in chart}
            used -= {metric["metric_name"] for metric in data["metrics"]}
            assert used <= {column["column_name"] for column in data["columns"]}, chart["title"]
            assert "DOUBLE" not in {column["type"] for column in data["columns"]}


def test_each_tables_metrics_give_the_values_that_its_mart_stores(sample):
    for chart in (chart for chart in CHARTS if "columns" in chart and "order" in chart):
        with duckdb.connect(sample.path, read_only=True) as warehouse:
            data = BUNDLE["dataset"](warehouse, chart["mart"], "main")
        sql = {metric["metric_name"]: metric["expression"] for metric in data["metrics"]}
        rows = f"from {chart['mart']} where {chart.get('where', 'true')}"
        shown = ", ".join(sql.get(name, name) for name in chart["columns"])
        stored = sample.rows(f"select {', '.join(chart['columns'])} {rows}")
        grouped = sample.rows(f"select {shown} {rows} {'group by all' if shown.count('(') else ''}")
        assert digits(grouped) == digits(stored), chart["title"]


def digits(rows):
    return Counter(
        tuple(f"{value:.9g}" if isinstance(value, int | float) else value for value in row)
        for row in rows
    )


def test_a_regrouped_rate_is_that_of_the_runs_and_its_interval_is_withheld(sample):
    with duckdb.connect(sample.path, read_only=True) as warehouse:
        data = BUNDLE["dataset"](warehouse, "cell_summary", "main")
    sql = {metric["metric_name"]: metric["expression"] for metric in data["metrics"]}
    pooled = f"select {sql['recovery_rate']}, {sql['recovery_rate_low']} from cell_summary"
    recount = sample.one(
        "select avg(final_correct_prereg) from trajectories where first_pass_wrong"
    )
    assert sample.one(pooled) == (pytest.approx(recount), None)


def test_each_table_of_the_dashboard_has_rows_on_the_sample(sample):
    for chart in CHARTS:
        labels = BUNDLE["DASHBOARD"]["labels"].get(chart["mart"], {})
        columns = ", ".join(
            labels.get(column, column) for column in chart.get("columns") or chart["stack"]
        )
        query = f"select {columns} from {chart['mart']} where {chart.get('where', 'true')}"
        assert sample.rows(f"{query} order by {chart.get('order', 1)}"), chart["title"]


def test_the_exposure_names_the_marts_that_the_charts_read(project):
    exposure = project.manifest["exposures"]["exposure.rolecall.superset_dashboard"]
    assert {ref["name"] for ref in exposure["refs"]} == {chart["mart"] for chart in CHARTS}
