package rehearse_test

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"sqlrehearse/core/report"
)

// storing runs an insert of one record into a table with one column. @v stands for the field v, and @doc for the
// whole record as JSON.
func storing(t *testing.T, dialect, column, query, record string) *report.Report {
	t.Helper()
	if !strings.Contains(query, " t ") {
		query = "INSERT INTO t SELECT " + query
	}
	query = strings.NewReplacer("@v", "{{record.v}}", "@doc", "'{{{jsonSerialize record}}}'").Replace(query)
	return reportOf(t, map[string]any{
		"platform": "celigo", "dialect": dialect, "schema": "CREATE TABLE t (c " + column + ")", "config": query,
		"records": record, "options": map[string]any{"defaultSchema": "shop"},
	})
}

// damage spells the first finding that has stages: its effect, its rule, and the values, with ! where they change.
func damage(r *report.Report) string {
	at := slices.IndexFunc(r.Findings, func(f report.Finding) bool { return f.Stages != nil })
	if at < 0 {
		return ""
	}
	f := r.Findings[at]
	spelled := f.Effect + " " + f.Rule + " " + f.Field + ":"
	for _, stage := range f.Stages {
		spelled += " "
		if stage.Changed {
			spelled += "!"
		}
		spelled += *cmp.Or(stage.Value, new("NULL"))
	}
	return spelled
}

func TestAValueIsFollowedToItsCell(t *testing.T) {
	const (
		money     = "DECIMAL(18,2)"
		cents     = `{"v": "48.50"}`
		thousands = `{"v": "1,248.50"}`
		account   = `{"Name": "Ada", "Lines": [{"Sku": "a"}], "price": 48.5}`
		rounded   = "corrupts silent-coercion v: 48.50 !49 49.00"
		unread    = "corrupts null-from-cast v: 1,248.50 !NULL NULL"
		missed    = "corrupts missed-key Name: Ada !NULL NULL"
	)
	for _, c := range []struct{ dialect, column, query, record, want string }{
		{"snowflake", money, "TRY_TO_NUMBER(@v)", cents, rounded},
		{"snowflake", money, "TO_DECIMAL(@v, 18)", cents, rounded},
		{"postgresql", "TIME UNIQUE", "INSERT INTO t VALUES (@v) ON CONFLICT (c) DO UPDATE SET c = excluded.c", `{"v": "10:30:00+02"}`,
			"corrupts silent-coercion v: 10:30:00+02 !10:30:00"},
		{"snowflake", money, "@v::NUMBER", cents, rounded},
		{"mysql", money, "CAST(@v AS DECIMAL)", cents, rounded},
		{"snowflake", money, "n FROM (SELECT TO_NUMBER(@v) AS n)", cents, rounded},
		{"snowflake", money, "TO_NUMBER(column1) FROM VALUES ('1'), (@v)", cents, rounded},
		{"mssql", money, "DECLARE @n DECIMAL = @v; INSERT INTO t VALUES (@n)", cents, rounded},
		{
			"snowflake", money, "2 * TO_NUMBER(REPLACE(@v, ',', ''))", thousands,
			"corrupts silent-coercion v: 1,248.50 1248.50 !1249 2498 2498.00",
		},
		{"snowflake", money, "@v::NUMBER(18)", cents, rounded},
		{"mssql", money, "n FROM OPENJSON(@doc) WITH (n DECIMAL '$.v')", cents, rounded},
		{
			"snowflake", money, "SUM(f.value::NUMBER) FROM TABLE(FLATTEN(PARSE_JSON(@doc):v)) f", `{"v": [1.5, 2]}`,
			"corrupts silent-coercion v[0]: 1.5 !2 4 4.00",
		},
		{"snowflake", "NUMBER(38,0)", "@v", `{"v": 0.004}`, "corrupts silent-coercion v: 0.004 !0"},
		{"postgresql", "INT", "INSERT INTO t VALUES (@v)", `{"v": 2.5}`, "corrupts silent-coercion v: 2.5 !3"},
		{"snowflake", "NUMBER", "PARSE_JSON(@doc):price", account, "corrupts silent-coercion price: 48.5 !49"},
		{
			"snowflake", money, "PARSE_JSON(@doc):v::FLOAT", `{"v": 1.239}`,
			"fragile silent-coercion v: 1.239 !1.24",
		},
		{
			"postgresql", "REAL", "INSERT INTO t VALUES (@v)", `{"v": 5100000001002}`,
			"corrupts silent-coercion v: 5100000001002 !5.1e+12",
		},

		{"snowflake", money, "TRY_TO_NUMBER(@v, 18, 2)", thousands, unread},
		{"mssql", money, "TRY_CAST(CONCAT(CAST(NULL AS VARCHAR(1)), @v) AS DECIMAL(18,2))", thousands, unread},
		{"bigquery", "NUMERIC", "SAFE_CAST(@v AS NUMERIC)", thousands, unread},
		{"mssql", money, "TRY_CONVERT(DECIMAL(18,2), @v)", thousands, unread},
		{"databricks", money, "TRY_CAST(@v AS DECIMAL(18,2))", thousands, unread},
		{
			"snowflake", money, "COALESCE(TRY_TO_NUMBER(@v, 18, 2), 0)", thousands,
			"corrupts null-from-cast v: 1,248.50 !NULL 0.00 0.00",
		},
		{
			"snowflake", money, "MERGE INTO t USING (SELECT TRY_CAST(@v AS DECIMAL(18,2)) AS n) s ON FALSE " +
				"WHEN NOT MATCHED THEN INSERT (c) VALUES (s.n)", thousands, unread,
		},
		{"mssql", money, "INSERT INTO t VALUES (1); UPDATE t SET c = TRY_CAST(@v AS DECIMAL(18,2))", thousands, unread},

		{"snowflake", "TEXT", "v:name::STRING FROM (SELECT PARSE_JSON(@doc) AS v)", account, missed},
		{"postgresql", "TEXT", "@doc::jsonb ->> 'name'", account, missed},
		{"mysql", "TEXT", "JSON_UNQUOTE(JSON_EXTRACT(@doc, '$.name'))", account, missed},
		{"bigquery", "STRING", "JSON_VALUE(@doc, '$.name')", account, missed},
		{"mssql", "NVARCHAR(9)", "name FROM OPENJSON(@doc) WITH (name NVARCHAR(9))", account, missed},
		{
			"mssql", "NVARCHAR(9)", "DECLARE @j NVARCHAR(MAX) = @doc; INSERT INTO t VALUES (JSON_VALUE(@j, '$.name'))",
			account, missed,
		},
		{
			"snowflake", "TEXT", "f.value:sku::STRING FROM TABLE(FLATTEN(PARSE_JSON(@doc):Lines)) f", account,
			"corrupts missed-key Lines[0].Sku: a !NULL NULL",
		},
		{
			"snowflake", "TEXT", "f.value:Sku::STRING FROM TABLE(FLATTEN(PARSE_JSON(@doc):lines)) f", account,
			`corrupts missed-key Lines: [{"Sku":"a"}] !NULL`,
		},

		{"postgresql", money, "@v / 100", `{"v": 4850}`, "corrupts integer-division v: 4850 !48 48.00"},
		{"postgresql", "TEXT", "@v || ' ' || {{record.w}}", `{"v": "Ada", "w": null}`, "fragile null-concatenation v: Ada Ada  !NULL NULL"},
	} {
		if r := storing(t, c.dialect, c.column, c.query, c.record); damage(r) != c.want {
			t.Errorf("%s, %s: got %q, want %q; %+v", c.dialect, c.query, damage(r), c.want, r.Findings)
		}
	}
}

func TestWhatTheAuthorAsksForIsNoFinding(t *testing.T) {
	const money, cents = "DECIMAL(18,2)", `{"v": "48.50"}`
	for _, c := range []struct{ dialect, column, query, record string }{
		{"snowflake", money, "TRY_TO_NUMBER(@v, 18, 2)", cents},
		{"snowflake", money, "@v::NUMBER(18,0)", cents},
		{"snowflake", money, "ROUND(TO_NUMBER(@v))", cents},
		{"snowflake", money, "TO_NUMBER(@v)", `{"v": "48.00"}`},
		{"postgresql", "INT", "CAST(@v AS INT)", `{"v": 48.5}`},
		{"postgresql", "INT", "ROUND(@v)", `{"v": 48.5}`},
		{"postgresql", "INT", "@v * 119", `{"v": 48.5}`},
		{"postgresql", "INT", "@v / 60", `{"v": 4850}`},
		{"postgresql", money, "FLOOR(@v / 100)", `{"v": 4850}`},
		{"postgresql", "TIMESTAMP(0)", "NOW() + @v * INTERVAL '1 millisecond'", `{"v": 5}`},
		{"postgresql", "INT[]", "ARRAY[{{{record.v}}}]", `{"v": "1,50"}`},
		{"postgresql", "TEXT", "LEFT(@v, 2)", cents},
		{"postgresql", "TEXT", "CAST(@v AS VARCHAR(2))", cents},
		{"postgresql", "TEXT", "COALESCE(@v || {{record.w}}, '')", `{"v": "Ada", "w": null}`},
		{"snowflake", money, "TRY_TO_NUMBER(@v, 18, 2)", `{"v": ""}`},
		{"snowflake", money, "TRY_TO_NUMBER(@v, 18, 2)", `{"v": "N/A"}`},
		{"snowflake", "BOOLEAN", "TRY_TO_NUMBER(@v, 18, 2) IS NULL", `{"v": "1,2"}`},
		{"snowflake", money, "n FROM (SELECT TRY_TO_NUMBER(@v, 18, 2) AS n) WHERE n IS NOT NULL", `{"v": "1,2"}`},
		{"snowflake", money, "COALESCE(TRY_TO_NUMBER(@v, 18, 2), TRY_TO_NUMBER(REPLACE(@v, ',', ''), 18, 2))", `{"v": "1,200"}`},
		{"snowflake", money, "IFF(@v = '1,2', NULL, TRY_TO_NUMBER(@v, 18, 2))", `{"v": "1,2"}`},
		{"snowflake", "TEXT", "PARSE_JSON(@doc):nickname::STRING", `{"Name": "Ada"}`},
		{"snowflake", "TEXT", "COALESCE(v:name, v:Name)::STRING FROM (SELECT PARSE_JSON(@doc) AS v)", `{"Name": "Ada"}`},
	} {
		r := storing(t, c.dialect, c.column, c.query, c.record)
		if slices.ContainsFunc(r.Findings, func(f report.Finding) bool { return f.Witness == nil && f.Severity != "note" }) {
			t.Errorf("%s, %s: got %+v", c.dialect, c.query, r.Findings)
		}
	}
}

func TestACommaSplitsARawNumber(t *testing.T) {
	for _, query := range []string{
		"INSERT INTO t VALUES ({{{record.v}}})",
		"INSERT INTO t (c) SELECT COALESCE({{{record.v}}}, 0)",
		"INSERT INTO t (c) SELECT GREATEST({{{record.v}}})",
		"INSERT INTO t (c) SELECT n FROM (SELECT {{{record.v}}} AS n) s",
	} {
		if r := storing(t, "postgresql", "NUMERIC, d INT", query, `{"v": "1,50"}`); effectOf(r, "split-number") != "corrupts" {
			t.Errorf("%s: got %+v", query, r.Findings)
		}
	}
}

func TestALiteralOfSeveralFieldsIsData(t *testing.T) {
	const record = `{"day": "2026-01-05", "time": "10:00:00+02:00"}`
	r := storing(t, "postgresql", "TIMESTAMP", "INSERT INTO t VALUES ('{{{record.day}}}T{{{record.time}}}')", record)
	if first := r.Findings[0]; first.Rule != "silent-coercion" || first.Effect != "corrupts" {
		t.Errorf("got %s, %s", first.Rule, first.Effect)
	}
}
