"""Makes the ZIP file that Superset imports, from dashboard.yml and a warehouse.

It is made for each warehouse because it holds the file's path and each column's description.
"""

import argparse
import json
import re
import uuid
import zipfile
from pathlib import Path

import duckdb
import yaml

DASHBOARD = yaml.safe_load(Path(__file__).with_name("dashboard.yml").read_text())
ROW_LIMIT = 10_000
# What adds up over cells. Problems do not, since cells share them.
COUNT = r"n|n_(?!problems|units|cells)\w+|net_gain|weighted_\w+"
VERSION = {"version": "1.0.0"}


def stable_id(*names):
    """The same each time, so that a second import finds what the first one made."""
    return str(uuid.uuid5(uuid.NAMESPACE_URL, "/".join(["rolecall", *names])))


def metrics(warehouse, mart, stored):
    """The SQL of each count and fraction, such that no regrouping gives a wrong number."""
    query = """select value_column, numerator_column, denominator_column from reference.metrics
        where mart = ? and denominator_column is not null"""
    rates = {
        rate: f"cast(sum({top}) as double precision) "
        f"/ nullif(sum(case when {top} is not null then {bottom} end), 0)"
        for rate, top, bottom in warehouse.execute(query, [mart]).fetchall()
    }
    found = {}
    for name, kind, _ in stored:
        if name in rates:
            found[name] = rates[name]
        elif re.fullmatch(COUNT, name):
            found[name] = f"sum({name})"
        elif kind == "DOUBLE":
            found[name] = f"case when count(*) = 1 then max({name}) end"
    return found


def dataset(warehouse, mart, schema):
    where = "where schema_name = 'main' and table_name = ?"
    stored = warehouse.execute(
        f"select column_name, data_type, comment from duckdb_columns() {where}", [mart]
    ).fetchall()
    ((about,),) = warehouse.execute(
        f"select comment from duckdb_tables() {where}", [mart]
    ).fetchall()
    measured = metrics(warehouse, mart, stored)
    columns = [
        {"column_name": name, "type": kind, "description": text}
        for name, kind, text in stored
        if name not in measured
    ]
    columns += [
        {"column_name": name, "type": "VARCHAR", "expression": expression}
        for name, expression in DASHBOARD["labels"].get(mart, {}).items()
    ]
    return VERSION | {
        "uuid": stable_id("dataset", mart),
        "database_uuid": stable_id("database"),
        "schema": schema,
        "table_name": mart,
        "description": about,
        "columns": [column | {"groupby": True, "filterable": True} for column in columns],
        "metrics": [
            {
                "metric_name": name,
                "expression": measured[name],
                "description": text,
                "d3format": ",~f" if re.fullmatch(COUNT, name) else ".3~g",
            }
            for name, _, text in stored
            if name in measured
        ],
    }


def table_settings(spec, known_metrics):
    """What Superset's chart editor keeps, and the query that it sends."""
    measured = [name for name in spec["columns"] if name in known_metrics]
    columns = [name for name in spec["columns"] if name not in known_metrics]
    filters = [{"expressionType": "SQL", "clause": "WHERE", "sqlExpression": spec.get("where")}]
    params = {
        "viz_type": "table",
        "adhoc_filters": filters if "where" in spec else [],
        "show_cell_bars": False,
        "allow_render_html": False,  # Text from logs stays text.
    }
    query = {"columns": columns, "extras": {"where": spec.get("where", "")}}
    if measured:
        first = {
            "expressionType": "SQL",
            "sqlExpression": f"min({spec['order']})",
            "label": "order",
        }
        params |= {"query_mode": "aggregate", "groupby": columns, "metrics": measured}
        params |= {"timeseries_limit_metric": first, "order_desc": False}
        return params, query | {"metrics": measured, "orderby": [[first, True]]}
    order = [[spec["order"], True]] if "order" in spec else []
    params |= {"query_mode": "raw", "all_columns": columns}
    params |= {"order_by_cols": [json.dumps(key) for key in order]}
    return params, query | {"orderby": order}


def bar_settings(spec):
    metrics = [
        {"expressionType": "SQL", "sqlExpression": f"sum({name})", "label": name.removeprefix("n_")}
        for name in spec["stack"]
    ]
    params = {
        "viz_type": "echarts_timeseries_bar",
        "x_axis": spec["axis"],
        "metrics": metrics,
        "stack": "Stack",
        "orientation": "horizontal",
        "x_axis_sort": spec["axis"],
        "x_axis_sort_asc": False,
        "show_legend": True,
        "show_value": True,
        "only_total": True,
        "rich_tooltip": True,
        "y_axis_format": ",d",
    }
    return params, {"columns": [spec["axis"]], "metrics": metrics}


def chart(spec, datasets):
    data = datasets[spec["mart"]]
    known = {metric["metric_name"] for metric in data["metrics"]}
    params, query = bar_settings(spec) if "stack" in spec else table_settings(spec, known)
    limit = {"row_limit": ROW_LIMIT}
    return VERSION | {
        "uuid": stable_id("chart", spec["title"]),
        "dataset_uuid": data["uuid"],
        "slice_name": spec["title"],
        "viz_type": params["viz_type"],
        "params": params | limit,
        "query_context": json.dumps({"queries": [query | limit], "form_data": params | limit}),
    }


def dashboard(datasets):
    def node(kind, name, children=(), **meta):
        return {name: {"type": kind, "id": name, "children": list(children), "meta": meta}}

    specs = dict(enumerate(DASHBOARD["charts"], 1))
    position = {"DASHBOARD_VERSION_KEY": "v2"} | node("ROOT", "ROOT_ID", ["GRID_ID"])
    position |= node("GRID", "GRID_ID", [f"ROW-{n}" for n in specs])
    for n, spec in specs.items():
        size = {"width": 12, "height": spec.get("height", 55)}
        position |= node("ROW", f"ROW-{n}", [f"CHART-{n}"], background="BACKGROUND_TRANSPARENT")
        position |= node(
            "CHART", f"CHART-{n}", chartId=n, uuid=stable_id("chart", spec["title"]), **size
        )
    # A filter would hide the findings that have no scope, and those hold for every cell.
    unfiltered = [n for n, spec in specs.items() if spec["mart"] in ("findings", "source_files")]
    filters = [
        {
            "id": f"NATIVE_FILTER-{name}",
            "type": "NATIVE_FILTER",
            "name": name,
            "filterType": "filter_select",
            "targets": [
                {"column": {"name": name}, "datasetUuid": datasets["cell_summary"]["uuid"]}
            ],
            "controlValues": {"multiSelect": True},
            "defaultDataMask": {"filterState": {}, "extraFormData": {}},
            "cascadeParentIds": [],
            "scope": {"rootPath": ["ROOT_ID"], "excluded": unfiltered},
        }
        for name in DASHBOARD["filters"]
    ]
    return VERSION | {
        "uuid": stable_id("dashboard"),
        "dashboard_title": DASHBOARD["title"],
        "slug": DASHBOARD["title"],
        "published": True,
        "position": position,
        "metadata": {
            "native_filter_configuration": filters,
            "cross_filters_enabled": False,
            "label_colors": DASHBOARD["colors"],
        },
    }


def write_bundle(db, out, uri=None, schema="main"):
    with duckdb.connect(db, read_only=True) as warehouse:
        marts = dict.fromkeys(spec["mart"] for spec in DASHBOARD["charts"])
        datasets = {mart: dataset(warehouse, mart, schema) for mart in marts}
    database = {
        "uuid": stable_id("database"),
        "database_name": "rolecall",
        "sqlalchemy_uri": uri or f"duckdb:///{db.absolute()}?access_mode=read_only",
        "expose_in_sqllab": True,
        "extra": {},
    }
    files = {
        "metadata": VERSION | {"type": "Dashboard"},
        "databases/rolecall": VERSION | database,
        "dashboards/rolecall": dashboard(datasets),
        **{f"datasets/rolecall/{mart}": data for mart, data in datasets.items()},
        **{f"charts/{n}": chart(spec, datasets) for n, spec in enumerate(DASHBOARD["charts"], 1)},
    }
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in files.items():
            archive.writestr(f"rolecall/{name}.yaml", yaml.safe_dump(content))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--db", type=Path, default="rolecall.duckdb")
    parser.add_argument("--out", type=Path, default="rolecall-superset.zip")
    parser.add_argument("--uri", help="how Superset reaches the data, if not by the path of --db")
    parser.add_argument("--schema", default="main", help="the schema that holds the marts there")
    options = parser.parse_args()
    if not options.db.is_file():
        parser.error(f"there is no warehouse at {options.db}")
    write_bundle(options.db, options.out, options.uri, options.schema)
    print(f"Wrote {options.out}. In Superset, choose Dashboards, then Import.")
