"""Runs each line of its input, a JSON string, on a local Spark, and answers with a line of JSON."""

import json
import logging
import re
import sys

from py4j.protocol import Py4JJavaError
from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

TABLES = ["item", "line"]

# Spark 4's defaults hold, ANSI mode among them. These settings keep it on this machine, and quick on a few rows.
SETTINGS = {
    "spark.master": "local[1]",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC",
    "spark.log.level": "OFF",
    "spark.sql.session.timeZone": "UTC",
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.adaptive.enabled": "false",
    # This rule would compute on rows in memory before constants are folded, which no stored table allows.
    "spark.sql.optimizer.excludedRules": "org.apache.spark.sql.catalyst.optimizer.ConvertToLocalRelation",
    # Databricks' manual knows no doubled quote, which Spark has read since 4.1.
    "spark.sql.legacy.consecutiveStringLiterals.enabled": "true",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.codegen.factoryMode": "NO_CODEGEN",
    "spark.python.sql.dataFrameDebugging.enabled": "false",
    "spark.sql.ui.explainMode": "simple",
}

logging.disable()
spark = SparkSession.builder.config(map=SETTINGS).getOrCreate()
session = spark._jsparkSession


def hold():
    """Hides each table behind a view of its rows in memory, which is many times quicker to query."""
    for name in TABLES:
        table = session.table(name)
        session.createDataFrame(table.collectAsList(), table.schema()).createOrReplaceTempView(name)


def release():
    for name in TABLES:
        spark.catalog.dropTempView(name)


def as_text(name, field):
    """Drivers hand arrays and structs over as JSON, and we show bytes in hexadecimal."""
    kind = field.dataType.typeName()
    if kind in ("array", "struct"):
        return f"to_json({name}, map('timestampFormat', 'yyyy-MM-dd HH:mm:ss', 'ignoreNullFields', 'false'))"
    return f"hex({name})" if kind == "binary" else f"CAST({name} AS STRING)"


def answer(sql):
    result = spark.sql(sql)
    fields = result.schema.fields
    if not fields:
        return {}
    names = [f"c{i}" for i in range(len(fields))]
    texts = ", ".join(as_text(name, field) for name, field in zip(names, fields))
    # Java prints a list of one-cell rows as [[cell], [cell]], so all of them cross over in one call.
    printed = result.toDF(*names).selectExpr(f"to_json(array({texts}))")._jdf.collectAsList().toString()
    return {
        "columns": [field.name for field in fields],
        "types": [re.match(r"[a-z_]+", field.dataType.simpleString())[0] for field in fields],
        "rows": [row for [row] in json.loads(printed)],
    }


def refusal(text):
    condition = re.search(r"\[([A-Z_.]+)\].*", text)
    if condition is None:
        return {"message": text.splitlines()[0]}
    return {"condition": condition[1], "message": condition[0][:200]}


for line in sys.stdin:
    request = json.loads(line)
    command = {"\\hold": hold, "\\release": release}.get(request)
    try:
        reply = (command() or {}) if command else answer(request)
    except (PySparkException, Py4JJavaError) as error:
        reply = refusal(str(error))
    print(json.dumps(reply), flush=True)
