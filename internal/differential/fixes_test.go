package differential_test

import (
	"cmp"
	"database/sql"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sqlrehearse/core/rehearse"
	"sqlrehearse/core/rehearse/drive"
	"sqlrehearse/core/scenario"
	"sqlrehearse/core/tap"
	"sqlrehearse/core/tap/sqlite"
	"sqlrehearse/fixtures"
	"sqlrehearse/internal/testenv"
)

var fixCases = flag.Int("fix-cases", 20, "how many templates to generate for each database")

// absent stands for a field that the record lacks.
type absent struct{}

// These differ from the probes of package repair, so that a fix must hold for more than it was tried on.
var (
	awkwardTexts = []any{
		"D'Arcy", "''", `a\b`, `\`, `\\n`, `\'`, `say "hi"`, "l1\nl2", "cr\r\n", "tab\t", "\x02\f\b\x1a", "$$", "5$", "Ünï", "漢字", "🙂",
		"007", "-- x", "?", "{{a}}", "100%", `\u0041`, " pad",
	}
	otherValues = []any{
		nil, absent{}, "", "word", 0, 7, -3, 2.25, true, false, "7", "-3", "2.25", "3.00", "true", "false", "0", "1",
		20250304, "2025-03-04", "2025-03-04 05:06:07.654321", "2025-03-04T05:06:07.654321Z", "2025-03-04T05:06:07+02:00",
	}
	samplesByColumn = map[string][]any{
		"text":      append([]any{"word", "12", nil, 0, false}, awkwardTexts[:17]...),
		"integer":   {0, 4, "4", "", nil},
		"decimal":   {0, 1.5, "1.5", "", nil},
		"boolean":   {true, false, nil},
		"timestamp": {"2025-03-04T05:06:07.654321Z", "2025-03-04 05:06:07", "", nil},
	}
	tags = []string{
		"{{record.v}}", "{{{record.v}}}", "'{{{record.v}}}'", "'{{record.v}}'", "{{v}}", "N{{record.v}}", "$${{{record.v}}}$$",
		"{{#if record.v}}{{record.v}}{{else}}NULL{{/if}}", "{{#if record.v}}'{{{record.v}}}'{{else}}NULL{{/if}}",
		"'{{#if record.v}}{{{record.v}}}{{else}}NULL{{/if}}'", "{{#unless record.v}}NULL{{else}}{{record.v}}{{/unless}}",
		`'{{{replace record.v "'" "''"}}}'`, `{{replace record.v "'" "''"}}`, "'<{{{record.v}}}>'", "'{{{trim record.v}}}'",
	}
	// The last column shows that a form does not swallow the template after it.
	statements = []string{
		`INSERT INTO item (id, v, note) VALUES (9, %s, {{join "" 'a' "b"}})`,
		"INSERT INTO item (id, v, note) VALUES (9, %s, 'n')",
		"UPDATE item SET v = %s WHERE id = 1",
		"UPDATE item SET note = 'hit' WHERE v = %s",
	}
	rowsByColumn = map[string][]string{
		"text": {"'7'", "'07'", "''", "'true'", "'word'"}, "integer": {"7", "0", "3"}, "decimal": {"2.25", "0"},
		"boolean": {"NULL"}, "timestamp": {"NULL"},
	}
	typeNames = map[string]map[string]string{
		"":           {"text": "VARCHAR(80)", "integer": "INT", "decimal": "DECIMAL(9,2)", "boolean": "BOOLEAN", "timestamp": "TIMESTAMP"},
		"mysql":      {"timestamp": "DATETIME(6)"},
		"mariadb":    {"timestamp": "DATETIME(6)"},
		"mssql":      {"text": "NVARCHAR(80)", "boolean": "BIT", "timestamp": "DATETIME2"},
		"oracle":     {"text": "VARCHAR2(80)", "boolean": "NUMBER(1)"},
		"bigquery":   {"text": "STRING", "integer": "INT64", "decimal": "NUMERIC", "boolean": "BOOL", "timestamp": "DATETIME"},
		"databricks": {"text": "STRING"},
	}
	fixedDialects = []string{"postgresql", "mysql", "mariadb", "mssql", "oracle", "snowflake", "bigquery", "redshift", "databricks", "db2", "sqlite"}
)

const readItems = "SELECT id, v, note FROM item ORDER BY id"

// importCase is a Celigo import of one field into one column.
type importCase struct {
	dialect, column, template string
	samples                   []any
}

func pick[T any](random *rand.Rand, options []T) T { return options[random.IntN(len(options))] }

func generateImport(random *rand.Rand, dialect string) importCase {
	column := pick(random, []string{"text", "text", "text", "integer", "decimal", "boolean", "timestamp"})
	c := importCase{dialect: dialect, column: column, template: fmt.Sprintf(pick(random, statements), pick(random, tags))}
	c.samples = []any{pick(random, samplesByColumn[column])}
	return c
}

func (c importCase) schema() []string {
	columnType := cmp.Or(typeNames[c.dialect][c.column], typeNames[""][c.column])
	textType := cmp.Or(typeNames[c.dialect]["text"], typeNames[""]["text"])
	schema := []string{fmt.Sprintf("CREATE TABLE item (id INT, v %s, note %s)", columnType, textType)}
	for i, value := range rowsByColumn[c.column] {
		schema = append(schema, fmt.Sprintf("INSERT INTO item (id, v) VALUES (%d, %s)", i+1, value))
	}
	return schema
}

func (c importCase) with(template string, values ...any) *scenario.Scenario {
	var records []map[string]any
	for _, value := range values {
		record := map[string]any{"v": value, "other": 1}
		if value == (absent{}) {
			delete(record, "v")
		}
		records = append(records, record)
	}
	return must(scenario.Parse(encode(map[string]any{
		"version": 1, "platform": "celigo", "dialect": c.dialect, "config": template, "records": records,
		"schema": strings.Join(c.schema(), ";\n"), "verify": readItems, "options": map[string]any{"defaultSchema": "public"},
	})))
}

func (c importCase) fixed(t *testing.T) *rehearse.Fixed {
	t.Helper()
	fixed := must(rehearse.ApplyFixes(t.Context(), c.with(c.template, c.samples...), fixtures.Now, sqlite.Open, rehearse.Choice{}))
	for _, f := range fixed.Left.Summary().Findings {
		if f.Fix != nil && f.Fix.Safe {
			t.Errorf("%+v: the fixes do not settle: %s", c, f.Fix.Title)
		}
	}
	return fixed
}

// storer returns the table after one record, or nil if the record is not stored rightly.
type storer func(t *testing.T, c importCase, template string, value any) [][]*string

func emulated(t *testing.T, c importCase, template string, value any) [][]*string {
	setup := must(drive.Load(c.with(template, value), fixtures.Now))
	pass := must(setup.On(t.Context(), sqlite.Open, setup.Dry(t.Context())))
	if pass.Verify == nil || isWrong(pass) {
		return nil
	}
	var rows [][]*string
	for _, cells := range pass.Verify.Cells {
		rows = append(rows, tap.Texts(cells))
	}
	return rows
}

// isWrong reports whether the record failed, was not run, or has a value that is read as another.
func isWrong(pass *drive.Pass) bool {
	return slices.ContainsFunc(pass.Entries, func(e *drive.Entry) bool {
		return e.Effect.Severity() == "error" || e.Effect.Verdict() == "unchecked" || e.Effect.Verdict() == "fragile" && e.Slot != nil
	})
}

func served(db *sql.DB) storer {
	made := ""
	return func(t *testing.T, c importCase, template string, value any) [][]*string {
		if made != c.column {
			for _, statement := range append([]string{"DROP TABLE IF EXISTS item"}, c.schema()...) {
				must(db.Exec(statement))
			}
			made = c.column
		}
		pass := must(drive.Load(c.with(template, value), fixtures.Now)).Dry(t.Context())
		if isWrong(pass) {
			return nil
		}
		transaction := must(db.Begin())
		defer func() { _ = transaction.Rollback() }()
		if _, err := transaction.Exec(pass.Sent[0].SQL()); err != nil {
			return nil
		}
		// The comment keeps the driver from using a statement that it prepared for another table.
		read := must(transaction.Query(readItems + " -- " + c.column))
		defer read.Close()
		var rows [][]*string
		for read.Next() {
			row := make([]*string, 3)
			must(row, read.Scan(&row[0], &row[1], &row[2]))
			rows = append(rows, row)
		}
		return must(rows, read.Err())
	}
}

// isStoredAsAnother lists what the check lets pass although the table then holds something else than the record.
func isStoredAsAnother(c importCase, value any) bool {
	_, isBool := value.(bool)
	isPasted := strings.Contains(c.template, " {{{record.v}}}")
	isSQL := slices.Contains([]any{"''", "true", "false"}, value) || value == "3.00" && c.dialect == "sqlite"
	return isPasted && isSQL && c.column != "boolean" || isBool && c.dialect == "sqlite" && c.column != "text"
}

func keepsWhatWasStoredRightly(t *testing.T, dialect string, store storer) {
	random := rand.New(rand.NewPCG(13, uint64(slices.Index(fixedDialects, dialect))))
	compared := 0
	for range *fixCases {
		c := generateImport(random, dialect)
		fixed := c.fixed(t).Scenario.Config.Text
		if fixed == c.template {
			continue
		}
		for _, value := range slices.Concat(awkwardTexts, otherValues) {
			if isStoredAsAnother(c, value) {
				continue
			}
			before := store(t, c, c.template, value)
			if before == nil {
				continue
			}
			compared++
			if after := store(t, c, fixed, value); encode(after) != encode(before) {
				t.Errorf("%+v\nbecame %s\nwith %#v: %s, then %s", c, fixed, value, encode(before), encode(after))
			}
		}
	}
	if compared < *fixCases {
		t.Errorf("only %d values were compared", compared)
	}
}

// holdsEveryText fixes the usual ways to write text, and expects a form that stores each text exactly.
func holdsEveryText(t *testing.T, dialect string, store storer) {
	for _, tag := range []string{"{{record.v}}", "'{{{record.v}}}'", "'{{record.v}}'", "{{#if record.v}}'{{{record.v}}}'{{else}}NULL{{/if}}"} {
		c := importCase{dialect: dialect, column: "text", template: fmt.Sprintf(statements[0], tag), samples: []any{"word"}}
		fixed := c.fixed(t)
		template := fixed.Scenario.Config.Text
		if left := fixed.Left.Summary(); left.Verdict != "ok" {
			t.Errorf("%s is %s: %s", template, left.Verdict, left.Summary)
		}
		for _, value := range awkwardTexts {
			rows := store(t, c, template, value)
			if rows == nil || encode(rows[len(rows)-1][1]) != encode(value) {
				t.Errorf("%s\nwith %q: %s", template, value, encode(rows))
			}
		}
	}
}

func checkFixes(t *testing.T, dialect string, store storer) {
	t.Run("keep what was stored rightly", func(t *testing.T) { keepsWhatWasStoredRightly(t, dialect, store) })
	t.Run("hold every text", func(t *testing.T) { holdsEveryText(t, dialect, store) })
}

func TestSafeFixesOnTheEmulation(t *testing.T) {
	for _, dialect := range fixedDialects {
		t.Run(dialect, func(t *testing.T) {
			t.Parallel()
			checkFixes(t, dialect, emulated)
		})
	}
}

func TestSafeFixesOnPostgreSQL(t *testing.T) {
	t.Parallel()
	checkFixes(t, "postgresql", served(testenv.PostgreSQL(t).Open(t)))
}

func TestSafeFixesOnMariaDB(t *testing.T) {
	t.Parallel()
	checkFixes(t, "mariadb", served(testenv.MariaDB(t).Open(t)))
}

func TestSafeFixesOnMySQL(t *testing.T) {
	t.Parallel()
	checkFixes(t, "mysql", served(testenv.MySQL(t).Open(t)))
}
