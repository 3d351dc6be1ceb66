package differential_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"sqlrehearse/core/dialect"
	"sqlrehearse/core/rehearse"
	"sqlrehearse/core/report"
	"sqlrehearse/core/scenario"
	"sqlrehearse/core/tap/sqlite"
	"sqlrehearse/fixtures"
	"sqlrehearse/internal/differential"
	"sqlrehearse/internal/proxy"
	"sqlrehearse/internal/testenv"
)

// target is a real server that holds the grammar's tables.
type target struct {
	*testenv.Server
	dialect    *dialect.Dialect
	comparison *differential.Comparison
}

func TestServers(t *testing.T) {
	t.Parallel()
	t.Run("postgresql", onServer("postgresql", testenv.PostgreSQL, differential.ConnectPostgreSQL))
	t.Run("mysql", onServer("mysql", testenv.MySQL, differential.ConnectMySQL))
	t.Run("mariadb", onServer("mariadb", testenv.MariaDB, differential.ConnectMySQL))
	if *withSpark {
		t.Run("spark", onSpark)
	}
}

type connector func(ctx context.Context, dsn string) differential.Connection

func onServer(name string, start func(testing.TB) *testenv.Server, connect connector) func(*testing.T) {
	return func(t *testing.T) {
		t.Parallel()
		on := &target{Server: start(t), dialect: dialect.Named(name)}
		on.comparison = differential.NewComparison(t.Context(), differential.NewGrammar(name), connect(t.Context(), on.DSN))
		defer on.comparison.Close()
		t.Run("statements", func(t *testing.T) { runsStatementsAlike(t, name, on.comparison) })
		t.Run("misfits", func(t *testing.T) { runsMisfitsAlike(t, name, on.comparison) })
		t.Run("known cases", on.runsKnownCasesAlike)
		t.Run("fixtures", on.runsFixturesAlike)
		t.Run("mutations", on.judgesSyntaxAlike)
		t.Run("reserved words", on.reservesTheSameWords)
		t.Run("dump", on.readsItsDump)
		if name == "postgresql" {
			t.Run("signatures", on.takesEveryForm)
		}
	}
}

func onSpark(t *testing.T) {
	spark := testenv.PySpark(t, "-c", differential.SparkProgram)
	input, output := must(spark.StdinPipe()), must(spark.StdoutPipe())
	spark.Stderr = t.Output()
	must(0, spark.Start())
	defer spark.Wait() //nolint:errcheck // its answers have all been read
	defer input.Close()
	connection := differential.ConnectSpark(input, output)
	comparison := differential.NewComparison(t.Context(), differential.NewGrammar("databricks"), connection)
	defer comparison.Close()
	t.Run("statements", func(t *testing.T) { runsStatementsAlike(t, "databricks", comparison) })
	t.Run("misfits", func(t *testing.T) { runsMisfitsAlike(t, "databricks", comparison) })
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (on *target) connection(mode string) *proxy.Connection {
	return must(proxy.Read(fmt.Sprintf(`{"db": {"url": %q, "mode": %q}}`, on.URL, mode), os.LookupEnv))[0]
}

func encode(value any) string { return string(must(json.Marshal(value))) }

// emulate runs a script as a user would, through the check and the SQLite tap.
func (on *target) emulate(t *testing.T, schema, sql, verify string) *report.Report {
	document := map[string]any{"version": 1, "platform": "sql", "dialect": on.dialect.Name, "schema": schema, "config": sql, "verify": verify}
	return must(rehearse.Verdict(t.Context(), must(scenario.Parse(encode(document))), fixtures.Now, sqlite.Open)).Report()
}
