package differential

import (
	"cmp"
	"context"
	"encoding/json"
	"strings"
	"time"

	"sqlrehearse/core/rehearse"
	"sqlrehearse/core/report"
	"sqlrehearse/core/scenario"
	"sqlrehearse/core/tap"
	"sqlrehearse/core/tap/sqlite"
	"sqlrehearse/core/types"
)

// emulation rehearses cases as a user would: as a script, through the check and the run.
type emulation struct {
	dialect string
	// reader holds schema, and serves all the cases that change nothing.
	reader tap.Tap
	schema string
}

func (c Case) script() string { return scriptOf(c.all()) }

// scriptOf writes statements as a client takes them.
func scriptOf(statements []string) string {
	var lines []string
	for _, sql := range statements {
		if strings.Contains(sql, "; END") && !strings.Contains(sql, "$$") {
			lines = append(lines, "DELIMITER //", sql+" //", "DELIMITER ;")
		} else {
			lines = append(lines, sql+";")
		}
	}
	return strings.Join(lines, "\n")
}

// run returns an answer for each of the case's statements and of its verifying queries.
func (e *emulation) run(ctx context.Context, c Case) []Answer {
	document := must(json.Marshal(map[string]any{
		"version": 1, "platform": "sql", "dialect": e.dialect, "schema": c.Schema, "config": c.script(),
	}))
	seen := &recorder{}
	open := func(ctx context.Context, target tap.Target) (tap.Tap, error) {
		return seen, e.connect(ctx, target, c, seen)
	}
	r := must(rehearse.Verdict(ctx, must(scenario.Parse(string(document))), time.Now(), open)).Report()

	answers := make([]Answer, len(c.all()))
	for i := range answers {
		answers[i] = Answer{Status: tap.NotRun, Message: r.Summary}
		if i < len(r.Statements) && r.Statements[i].Result != nil {
			answers[i] = answerOf(r, i, seen.take(r.Statements[i].SQL))
			answers[i].Kinds = e.withoutAliases(answers[i].Kinds)
		}
	}
	return answers
}

// aliases are the types that a driver gets as others.
var aliases = map[string]map[types.Kind]types.Kind{
	"postgresql": {types.Unknown: types.Text},
	"mysql":      {types.Boolean: types.Integer, types.Enum: types.Text, types.TimestampTZ: types.Timestamp},
	"mariadb":    {types.Boolean: types.Integer, types.Enum: types.Text, types.TimestampTZ: types.Timestamp, types.JSON: types.Text},
}

func (e *emulation) withoutAliases(kinds []types.Kind) []types.Kind {
	var plain []types.Kind
	for _, kind := range kinds {
		plain = append(plain, cmp.Or(aliases[e.dialect][kind], kind))
	}
	return plain
}

func (e *emulation) connect(ctx context.Context, target tap.Target, c Case, seen *recorder) (err error) {
	seen.isShared = !c.defines() && !c.writes() && !c.takesNumbers()
	if seen.isShared && e.schema == c.Schema {
		seen.Tap, seen.isLoaded = e.reader, true
		return nil
	}
	if seen.Tap, err = sqlite.Open(ctx, target); err != nil || !seen.isShared {
		return err
	}
	e.close()
	e.reader, e.schema = seen.Tap, c.Schema
	return nil
}

func (e *emulation) close() {
	if e.reader != nil {
		e.reader.Close()
	}
}

// answerOf gives the answer that a user would take from a report, in which a finding outweighs the statement's result.
func answerOf(r *report.Report, index int, rows *tap.Rows) Answer {
	result := r.Statements[index].Result
	a := Answer{Status: result.Status, Message: result.Message, Affected: result.Affected}
	for _, f := range r.Findings {
		isAbout := f.Statement != nil && *f.Statement == index
		if isAbout && f.Effect == "fails" && a.Status != tap.Failed {
			a = Answer{Status: tap.Failed, Message: f.Message}
		}
		if isAbout && f.Effect == "unchecked" && a.Status == tap.Done {
			a = Answer{Status: tap.NotRun, Message: f.Message}
		}
	}
	if a.Status == tap.Failed {
		a.Class = classOfMessage(a.Message)
	}
	if a.Status == tap.Done && rows != nil {
		a.Columns, a.Kinds = rows.Columns, rows.Kinds
		for _, cells := range rows.Cells {
			a.Rows = append(a.Rows, tap.Texts(cells))
		}
	}
	return a
}

// recorder keeps the rows that statements return, since a report leaves out their types.
type recorder struct {
	tap.Tap
	isShared, isLoaded bool
	sent               []string
	rows               []*tap.Rows
}

func (r *recorder) Exec(request tap.Request) tap.Result {
	if request.Purpose == tap.Schema && r.isLoaded {
		return tap.Result{Status: tap.Done}
	}
	result := r.Tap.Exec(request)
	if request.Purpose == tap.Step {
		r.sent, r.rows = append(r.sent, request.SQL), append(r.rows, result.Rows)
	}
	return result
}

// take returns the rows of the next statement, or nil if the check kept it from being sent.
func (r *recorder) take(sql string) *tap.Rows {
	if len(r.sent) == 0 || r.sent[0] != sql {
		return nil
	}
	rows := r.rows[0]
	r.sent, r.rows = r.sent[1:], r.rows[1:]
	return rows
}

// Tables saves the time of listing what changed, which the verifying queries tell.
func (r *recorder) Tables() []tap.Table { return nil }

func (r *recorder) Close() error {
	if r.isShared {
		return nil
	}
	return r.Tap.Close()
}
