package rehearse

import (
	"cmp"
	"io"
	"iter"
	"sort"

	"sqlrehearse/core/data"
	"sqlrehearse/core/finding"
	"sqlrehearse/core/rehearse/drive"
	"sqlrehearse/core/render"
	"sqlrehearse/core/report"
	"sqlrehearse/core/scenario"
	"sqlrehearse/core/tap"
	"sqlrehearse/core/text"
)

// Effect is the verdict.
func (r *Rehearsal) Effect() finding.Effect { return max(r.pass.Effect(), r.judged.Effect) }

// IsAsExpected reports whether the scenario expects its verdict, which makes even a bad one a pass.
func (r *Rehearsal) IsAsExpected() bool { return r.judged.Excuses }

// Report returns the whole report, without each value's provenance.
func (r *Rehearsal) Report() *report.Report {
	whole := r.Summary()
	for i := range r.pass.Sent {
		whole.Statements = append(whole.Statements, r.statement(&r.pass.Sent[i]))
	}
	return whole
}

// WriteReport writes its Summary with the statements, as Report has them, in JSON. It never holds all of that.
func (r *Rehearsal) WriteReport(out io.Writer, from report.Source, summary *report.Report) error {
	return report.Write(out, from, summary, func(i int) report.Statement { return r.statement(&r.pass.Sent[i]) })
}

// Summary returns the report without its statements.
func (r *Rehearsal) Summary() *report.Report {
	setup, pass := r.setup, r.pass
	summary := &report.Report{
		Stage: report.Checked, Verdict: r.Effect().Verdict(), Summary: r.sentence(),
		Platform: setup.Platform.Name, Dialect: setup.Databases[0].Dialect.Name, Now: scenario.FormatInstant(setup.Now), Engine: pass.Engine,
		Steps: r.steps(), Databases: r.databases(), Parameters: setup.Graph.Parameters,
		Findings: []report.Finding{}, Templates: []report.Template{},
		RecordCount: len(setup.Records), StatementCount: len(pass.Sent), Statements: []report.Statement{},
		Runs: pass.Runs, RecordReading: setup.Scenario.Records.Reading, Expectation: r.judged.Report,
	}
	summary.InferredSchema = summary.Databases[0].InferredSchema
	if setup.Alone != nil {
		summary.Step = setup.Alone.ID
	}
	if pass.Engine != nil {
		summary.Stage = report.Ran
	}
	for _, c := range r.withJudgement(r.causes()) {
		summary.Findings = append(summary.Findings, r.finding(c))
	}
	for _, step := range setup.Steps() {
		for _, t := range step.Templates {
			summary.Templates = append(summary.Templates, r.template(step.ID, t))
		}
		for _, t := range step.Scripts {
			summary.Scripts = append(summary.Scripts, r.template(step.ID, t))
		}
	}
	if rows := pass.Verify; rows != nil {
		summary.Verify = &report.Rows{Columns: append([]string{}, rows.Columns...), Rows: [][]*string{}, Truncated: rows.Truncated}
		for _, cells := range rows.Cells {
			summary.Verify.Rows = append(summary.Verify.Rows, tap.Texts(cells))
		}
	}
	return summary
}

func (r *Rehearsal) template(step string, t *render.Template) report.Template {
	return report.Template{Step: step, Name: t.Name, Text: t.Text, Place: *r.place(t.Place), InJSON: t.InJSON}
}

// sentBy yields a step's statements or, for no step, all, each with its position among them.
func (r *Rehearsal) sentBy(step string) iter.Seq2[int, *drive.Sent] {
	return func(yield func(int, *drive.Sent) bool) {
		position := 0
		for i := range r.pass.Sent {
			if step != "" && r.pass.Sent[i].Step.ID != step {
				continue
			}
			if !yield(position, &r.pass.Sent[i]) {
				return
			}
			position++
		}
	}
}

// Statements returns some of the statements, with each value's provenance.
func (r *Rehearsal) Statements(first, count int) []report.Statement {
	return r.StatementsOf("", first, count)
}

// StatementsOf is Statements among those of one step, unless its ID is empty.
func (r *Rehearsal) StatementsOf(step string, first, count int) []report.Statement {
	statements := []report.Statement{}
	for position, sent := range r.sentBy(step) {
		if len(statements) >= count {
			break
		}
		if position >= first {
			statements = append(statements, r.traced(sent))
		}
	}
	return statements
}

// traced is a statement with each value's provenance.
func (r *Rehearsal) traced(sent *drive.Sent) report.Statement {
	statement := r.statement(sent)
	statement.Result = sent.Result
	index := text.NewIndex(statement.SQL)
	for _, value := range sent.Values() {
		traced := report.Value{
			StartUTF16: index.Position(value.Out.Start).UTF16, EndUTF16: index.Position(value.Out.End).UTF16, Broken: value.Broken,
			Place: *r.place(sent.Template.Locate(value.From)),
		}
		traced.Record, traced.Field, traced.RecordPlace = r.origin(value.Source, int(sent.Run))
		if traced.MadeBy = value.Source.MadeBy(); traced.MadeBy != "" {
			traced.Record, _, traced.RecordPlace = r.origin(cmp.Or(value.Source.Sources()...), int(sent.Run))
		}
		statement.Values = append(statement.Values, traced)
	}
	return statement
}

// StatementAt returns the first of those statements that holds the record at a UTF-16 offset of the records' text, or -1.
func (r *Rehearsal) StatementAt(step string, offset int) int {
	records := r.setup.Scenario.Records
	at := sort.Search(len(records.List), func(i int) bool {
		place, _ := records.Locate(records.List[i])
		return r.place(place).End.UTF16 >= offset
	})
	for position, sent := range r.sentBy(step) {
		if interval := intervalOf(sent); interval != nil && interval.First <= at && at <= interval.Last {
			return position
		}
	}
	return -1
}

func (r *Rehearsal) statement(sent *drive.Sent) report.Statement {
	statement := report.Statement{
		SQL: sent.SQL(), Params: sent.Params, Run: int(sent.Run), Step: sent.Step.ID,
		Template: sent.Template.Name, Reconstructed: sent.Reconstructed, Records: intervalOf(sent),
	}
	if sent.Result != nil {
		statement.Result = new(*sent.Result)
		statement.Result.Lowered = nil
	}
	return statement
}

func intervalOf(sent *drive.Sent) *report.Interval {
	first, last := sent.First.Origin(), sent.Last.Origin()
	if first.Root != data.Records || last.Root != data.Records || first.Step != "" || last.Step != "" {
		return nil
	}
	return &report.Interval{First: first.Record, Last: last.Record}
}

func (r *Rehearsal) finding(c cause) report.Finding {
	e := &c.Entry
	f := report.Finding{
		Rule: e.Rule.Name, Severity: e.Effect.Severity(), Effect: e.Effect.Verdict(), Basis: cmp.Or(e.Basis, e.Rule.Basis),
		Message: e.Message, Help: e.Help, Change: e.Change, Stages: e.Stages, Count: e.Count, Witness: e.Witness,
	}
	if e.Place.Field != "" {
		f.Place = r.place(e.Place)
	}
	for _, other := range c.others {
		f.Others = append(f.Others, report.Other{Place: *r.place(other.Place), Field: fieldOf(other)})
	}
	for _, step := range e.Steps {
		f.Steps = append(f.Steps, step.ID)
	}
	if e.Statement >= 0 {
		f.Statement, f.StepStatement = new(e.Statement), new(int(r.pass.Sent[e.Statement].InStep))
	}
	if f.Record, f.Field, f.RecordPlace = r.origin(e.Cause, e.Run); f.Record == nil {
		f.Record, _, f.RecordPlace = r.origin(e.Record, e.Run)
	}
	if e.Witness != nil {
		f.Record, f.RecordPlace = nil, nil // the cause is in the witness, not in the user's records
	}
	if e.Fix != nil {
		f.Fix = &report.Fix{Title: e.Fix.Title, Safe: e.Fix.Safe, Caveat: e.Fix.Caveat}
		for _, edit := range e.Fix.Edits {
			f.Fix.Edits = append(f.Fix.Edits, report.Edit{Place: *r.place(finding.InConfig(edit.Span)), Text: edit.Text})
		}
	}
	return f
}

// origin says which record and field a value is, and where it stands.
func (r *Rehearsal) origin(value *data.Value, run int) (record *int, field string, place *report.Place) {
	origin, s := value.Origin(), r.setup.Scenario
	if origin.Root != data.Records {
		return nil, origin.Path.String(), nil
	}
	if origin.Step != "" {
		return r.originMidway(value, origin)
	}
	records := s.Records
	if own := s.Runs[min(run, len(s.Runs)-1)].Records; own != nil {
		records = *own
	}
	if found, ok := records.Locate(value); ok && origin.Record < len(records.List) && records.List[origin.Record] == value.Record() {
		place = r.place(found)
	}
	return new(origin.Record), origin.Path.String(), place
}

// originMidway is origin for a record that was given to a step, or read by one. Only the first kind has a number.
func (r *Rehearsal) originMidway(value *data.Value, origin data.Origin) (record *int, field string, place *report.Place) {
	step, _ := r.setup.Graph.Find(origin.Step, nil) // it is the step's own ID
	input, _ := r.setup.InputOf(step)
	if origin.Record >= len(input.Records) || input.Records[origin.Record] != value.Record() {
		return nil, origin.Path.String(), nil
	}
	if found, ok := input.Source.Locate(value); ok {
		place = r.place(found)
	}
	return new(origin.Record), origin.Path.String(), place
}

func (r *Rehearsal) place(place finding.Place) *report.Place {
	index := r.indexes[place.Field]
	if index == nil {
		index = text.NewIndex(r.setup.Scenario.Text(place.Field))
		r.indexes[place.Field] = index
	}
	return &report.Place{Field: place.Field, Start: index.Position(place.Span.Start), End: index.Position(place.Span.End)}
}
