package rehearse_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"sqlrehearse/core/rehearse"
	"sqlrehearse/core/scenario"
	"sqlrehearse/core/tap/sqlite"
)

// answerTo returns the verdict on one statement, followed by its errors and warnings.
func answerTo(t *testing.T, dialect, schema, sql string, ignored ...string) string {
	t.Helper()
	document, err := json.Marshal(map[string]any{
		"platform": "sql", "dialect": dialect, "schema": schema, "config": sql,
		"options": map[string]any{"defaultSchema": "PUBLIC", "ignore": append([]string{"every-row"}, ignored...)},
	})
	if err != nil {
		t.Fatal(err)
	}
	s, err := scenario.Parse(string(document))
	if err != nil {
		t.Fatal(err)
	}
	rehearsal, err := rehearse.Run(t.Context(), s, time.Unix(0, 0), sqlite.Open)
	if err != nil {
		t.Fatal(err)
	}
	report := rehearsal.Report()
	answer := report.Verdict
	for _, f := range report.Findings {
		if f.Severity != "note" {
			answer += " | " + f.Message
		}
	}
	return answer
}

// Each statement has the error, or part of the verdict, that it must give.
type answers map[string]string

func expectAnswers(t *testing.T, dialect, schema string, want answers) {
	t.Helper()
	for sql, part := range want {
		got := answerTo(t, dialect, schema, sql)
		if part == "ok" && got != "ok" || !strings.Contains(got, part) {
			t.Errorf("%s: %s\ngot  %s\nwant %s", dialect, sql, got, part)
		}
	}
}

func TestSQLServerGivesItsOwnErrors(t *testing.T) {
	expectAnswers(t, "mssql", `
		CREATE TABLE g (id INT IDENTITY, a INT, b AS a + 1, m DECIMAL(9, 2), note NTEXT, r ROWVERSION);
		CREATE UNIQUE INDEX one_a ON g (a);
		INSERT INTO g (a) VALUES (1);`, answers{
		"INSERT INTO g (a, b) VALUES (2, 2)":                            `Msg 271: The column "b" cannot be modified`,
		"INSERT INTO g (id, a) VALUES (2, 2)":                           "Msg 544: ",
		"UPDATE g SET id = 2":                                           "Msg 8102: Cannot update identity column 'id'.",
		"UPDATE g SET r = 1":                                            "Msg 272: ",
		"UPDATE g SET a = 1, a = 2":                                     "Msg 264: ",
		"INSERT INTO g (a) VALUES (1)":                                  "Msg 2601: ",
		"INSERT INTO g (a) VALUES ('x')":                                "Msg 245: ",
		"INSERT INTO g (m) VALUES ('x')":                                "Msg 8114: ",
		"SELECT DISTINCT a, note FROM g":                                "Msg 421: ",
		"SELECT note FROM g ORDER BY note":                              "Msg 306: ",
		"SELECT note FROM g UNION SELECT N'a'":                          "Msg 5335: ",
		"SELECT note FROM g UNION ALL SELECT N'a'":                      "ok",
		"SELECT DISTINCT 'a', CAST(note AS NVARCHAR(9)) FROM g":         "ok",
		"SELECT * FROM (SELECT a, 2 FROM g) x":                          "Msg 8155: No column name was specified for column 2 of 'x'.",
		"SELECT a FROM g WHERE a IN (SELECT a FROM g ORDER BY a)":       "Msg 1033: ",
		"SELECT a FROM g WHERE a IN (SELECT TOP 1 a FROM g ORDER BY a)": "ok",
	})
}

func TestOracleGivesItsOwnErrors(t *testing.T) {
	expectAnswers(t, "oracle", `
		CREATE TABLE g (id INT GENERATED ALWAYS AS IDENTITY, a INT, b INT AS (a + 1), note CLOB);
		CREATE SEQUENCE s;`, answers{
		"INSERT INTO g (b) VALUES (2)":        "ORA-54013: ",
		"UPDATE g SET b = 2":                  "ORA-54017: ",
		"INSERT INTO g (id) VALUES (2)":       "ORA-32795: ",
		"SELECT DISTINCT * FROM g":            "ORA-00932: inconsistent datatypes: expected - got CLOB",
		"SELECT DISTINCT a FROM g FOR UPDATE": "ORA-01786: ",
		"DELETE FROM g WHERE a = s.CURRVAL":   "ORA-02287: ",
		"MERGE INTO g USING (SELECT s.NEXTVAL n FROM dual) x ON (a = n) WHEN NOT MATCHED THEN INSERT (a) VALUES (n)": "ORA-02287: ",
	})
}

func TestSparkTestsAFilterAsItIsWritten(t *testing.T) {
	const schema = "CREATE TABLE t (id INT PRIMARY KEY, code STRING, n INT); INSERT INTO t VALUES (1, 'A1', NULL), (2, '7', 0);"
	expectAnswers(t, "databricks", schema, answers{
		"SELECT id FROM t WHERE CAST(code AS INT) > 0 AND id = 2": "CAST_INVALID_INPUT",
		"SELECT id FROM t WHERE id = 2 AND CAST(code AS INT) > 0": "ok",
		"SELECT id FROM t WHERE n > 5 AND 1 / (id - 1) = 1":       "ok",
		"SELECT id FROM t WHERE id = 9 AND 1 / (id - 9) = 1":      "unchecked",
	})
}

func TestSparkMayStopAtANullArgument(t *testing.T) {
	const schema = "CREATE TABLE t (code STRING, note STRING); INSERT INTO t VALUES ('A1', NULL);"
	expectAnswers(t, "databricks", schema, answers{
		"SELECT REPLACE(note, 'a', CAST(CAST(code AS INT) AS STRING)) AS v FROM t": "unchecked",
		"SELECT REPLACE(code, 'a', CAST(CAST(code AS INT) AS STRING)) AS v FROM t": "CAST_INVALID_INPUT",
	})
}

func TestWhatValuesMayHold(t *testing.T) {
	const schema = "CREATE TABLE t (a INT, v VARIANT);"
	expectAnswers(t, "snowflake", schema, answers{
		"INSERT INTO t (v) VALUES ({'a': 1})":               "fails | ",
		"SELECT * FROM VALUES (PARSE_JSON('1'))":            "002014 (22000): ",
		"SELECT PARSE_JSON(column1) FROM VALUES ('1')":      "ok",
		"INSERT INTO t (a) VALUES ((SELECT MAX(a) FROM t))": "fragile | ",
	})
	expectAnswers(t, "databricks", schema, answers{"INSERT INTO t (a) VALUES ((SELECT 1))": "SCALAR_SUBQUERY_IN_VALUES"})
	expectAnswers(t, "redshift", "CREATE TABLE t (a INT);", answers{
		"INSERT INTO t VALUES ((SELECT MAX(a) FROM t))":      "ok",
		"INSERT INTO t VALUES (1), ((SELECT MAX(a) FROM t))": "fails | ",
	})
	expectAnswers(t, "azuresynapse", "CREATE TABLE t (d DATE);", answers{
		"INSERT INTO t VALUES (GETDATE())": "Msg 104334: ",
		"INSERT INTO t SELECT GETDATE()":   "ok",
	})
}

// These are the answers of MySQL 8.4.
func TestMySQLRefusesMostSubqueriesOnTheWrittenTable(t *testing.T) {
	const refused = "Error 1093: You can't specify target table 't' for update in FROM clause"
	want := answers{
		"DELETE FROM t WHERE EXISTS (SELECT 1 FROM t x WHERE x.id < t.id)":               refused,
		"DELETE t FROM t JOIN u ON u.id = t.id WHERE t.id IN (SELECT id FROM t)":         refused,
		"DELETE t FROM t JOIN (SELECT id FROM t) x ON x.id = t.id":                       "ok",
		"UPDATE t SET v = 2 WHERE id IN (SELECT id FROM u WHERE v IN (SELECT v FROM t))": refused,
		"UPDATE t SET v = (SELECT v FROM (SELECT v FROM t WHERE id = 1) x)":              "ok",
		"UPDATE t JOIN u ON u.id = t.id SET t.v = (SELECT MAX(v) FROM t)":                refused,
		"UPDATE t JOIN u ON u.id = t.id SET u.v = (SELECT MAX(v) FROM t)":                "ok",
		"WITH x AS (SELECT id FROM t) DELETE FROM t WHERE id IN (SELECT id FROM x)":      "ok",
		"INSERT INTO t VALUES (1, (SELECT MAX(v) FROM t))":                               refused,
		"INSERT INTO t VALUES (1, (SELECT MAX(v) FROM t x))":                             "ok",
		"INSERT INTO t SELECT 1, (SELECT MAX(v) FROM t)":                                 "ok",
		"INSERT INTO t VALUES (1, 1) ON DUPLICATE KEY UPDATE v = (SELECT MAX(v) FROM t)": refused,
	}
	expectAnswers(t, "mysql", "CREATE TABLE t (id INT PRIMARY KEY, v INT); CREATE TABLE u (id INT, v INT);", want)
	expectAnswers(t, "mysql", "", answers{"UPDATE t JOIN u ON u.id = t.id SET t.v = (SELECT MAX(v) FROM t)": refused})
}

func TestTheFormerNameOfARuleSwitchesOffItsSuccessors(t *testing.T) {
	const schema = "CREATE TABLE t (id INT);"
	for former, sql := range map[string]string{
		"refused-detail": "SELECT *, id FROM t",
		"refused-form":   "MERGE INTO t USING (SELECT 1 k FROM dual) s ON (t.id = k) WHEN MATCHED THEN UPDATE SET t.id = k",
	} {
		with, without := answerTo(t, "oracle", schema, sql), answerTo(t, "oracle", schema, sql, former)
		if !strings.HasPrefix(with, "fails") || without != "ok" {
			t.Errorf("%s: %s, and with the rule off, %s", former, with, without)
		}
	}
}
