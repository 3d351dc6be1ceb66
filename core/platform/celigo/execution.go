package celigo

import (
	"math/rand/v2"
	"slices"
	"strings"

	"sqlrehearse/core/data"
	"sqlrehearse/core/finding"
	"sqlrehearse/core/handlebars"
	"sqlrehearse/core/moment"
	"sqlrehearse/core/platform"
	"sqlrehearse/core/platform/generate"
	"sqlrehearse/core/render"
	"sqlrehearse/core/tap"
)

// quote is how double braces write a value in SQL. For null, lists and objects it is an assumption.
func quote(value *data.Value) string {
	switch value.Kind() {
	case data.Undefined, data.Null:
		return "null"
	case data.Number, data.Bool:
		return value.String()
	}
	return "'" + strings.ReplaceAll(value.String(), "'", "''") + "'"
}

// execution is one run of a step.
type execution struct {
	*document
	*platform.Run
	options handlebars.Options
	sending handlebars.Series
	shared  []data.Member // of every context
	// unquoted are values that double braces write as they are.
	unquoted []*data.Value
	// fetched are the latest values that came from the database, and not from a record.
	fetched     []*data.Value
	isRejected  bool            // a record has failed before it got to a query
	textColumns map[string]bool // of a bulk import's table
	record      *data.Value     // whose lookups are being answered
	target      *generate.Table // of a bulk import
	tokens      []data.Member   // a delta export's two times
	subjects    []*data.Value   // the records that the templates get
	isIgnored   bool            // the latest record was skipped by its lookup
	explained   []finding.Place // the paths whose missing field has been looked into
	hookCalls   int
	outline     *data.Value // of the records, in a sketch
	hasWritten  bool
	isGuess     bool
}

func (doc *document) start(run *platform.Run) *execution {
	ex := &execution{document: doc, Run: run, shared: doc.withSettings(run.Variables).Members()}
	ex.options = handlebars.Options{Strict: true, GuardsPaths: true, Now: run.Now, Random: rand.NewPCG(uint64(run.Index), 1), Lookup: ex.lookUp}
	ex.options.Zone, _ = moment.Zone(doc.zone)
	ex.options.Quote = func(value *data.Value) string {
		if slices.Contains(ex.unquoted, value) {
			return value.Text()
		}
		return quote(value)
	}
	return ex
}

// guess reports why the records, from here on, may differ from those that Celigo has.
func (ex *execution) guess(why finding.Finding) {
	if ex.hasWritten && ex.flow == nil {
		why.Effect = finding.Note // nothing comes after it
	}
	ex.Guess(why)
	ex.isGuess = true
}

// subject returns what a template calls a record: rows if it is a group.
func subject(record *data.Value) data.Member {
	if record.Kind() == data.Array {
		return data.Member{Key: "rows", Value: record}
	}
	return data.Member{Key: "record", Value: record}
}

// usualMembers is how many a context may have while their list stays on the stack.
const usualMembers = 8

// context returns the root of a template for one record, which may be nil.
func (ex *execution) context(record *data.Value, more ...data.Member) *data.Value {
	members := make([]data.Member, 0, usualMembers)
	if ex.section == "jdbc" && record.Kind() == data.Object {
		members = append(members, record.Members()...)
	}
	members = append(append(members, ex.shared...), more...)
	if record != nil {
		members = append(members, subject(record), data.Member{Key: "data", Value: record})
	}
	return data.NewObject(members...)
}

// render returns nil, and reports why, if Celigo would fail on the template.
func (ex *execution) render(q *query, root *data.Value, records ...*data.Value) *render.Statement {
	return ex.renderIn(&handlebars.Series{}, q, root, records)
}

func (ex *execution) renderIn(series *handlebars.Series, q *query, root *data.Value, records []*data.Value) *render.Statement {
	err := q.broken
	var statement *render.Statement
	if err == nil {
		statement, err = series.Render(q.program, root, &ex.options)
	}
	if err != nil {
		ex.Reject(ex.explain(q, err, root), records...)
		return nil
	}
	for _, found := range q.misbraced {
		ex.Report(found)
	}
	statement.Records = records
	for _, piece := range statement.Pieces {
		if piece.Data != nil && slices.Contains(ex.unquoted, piece.Data.Value) {
			piece.Data.Form = render.Raw
		}
	}
	return statement
}

func (ex *execution) send(q *query, root *data.Value, records ...*data.Value) tap.Result {
	statement := ex.renderIn(&ex.sending, q, root, records)
	switch {
	case statement == nil:
		return tap.Result{Status: tap.Failed}
	case strings.TrimSpace(statement.SQL) == "":
		if !ex.Sketching {
			ex.Report(emptyStatementFinding(q))
		}
		return tap.Result{Status: tap.NotRun}
	}
	ex.checkFetched(q, statement)
	return ex.Send(statement)
}
