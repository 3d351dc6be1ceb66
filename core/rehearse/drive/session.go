package drive

import (
	"cmp"
	"slices"

	"sqlrehearse/core/check"
	"sqlrehearse/core/data"
	"sqlrehearse/core/finding"
	"sqlrehearse/core/platform"
	"sqlrehearse/core/render"
	"sqlrehearse/core/sql/parser"
	"sqlrehearse/core/tap"
)

// Limits on what one rehearsal produces. Past the first three it stops, and is unchecked.
const (
	MaxStatements = 1_000_000
	MaxRendered   = 256 << 20 // bytes of SQL in all
	MaxHanded     = 5_000_000 // records handed on by all the steps
	MaxOutput     = 10_000    // records in one output; the rest are left out of the report

	shapesToInferFrom = 200
)

// session is the platform.Session of one step in one pass.
type session struct {
	*driver
	*connection
	node    *node
	Step    *platform.Step // nil for the scenario's own SQL
	traffic *Traffic
	checker *check.Checker

	isRefused  bool
	shapeCount int
	// These last from one run to the next.
	checkpoint string
	seen       map[string]bool
	unreached  *gap
	isSketched bool

	// These last for one run.
	keyWatches    []keyWatch
	watchedShapes map[*parser.Script]bool

	sketching bool
	out       outlet
}

func (s *session) executes() bool { return s.database != nil && !s.isRefused && !s.sketching }

// check returns the step's checker for the tables as they are now.
func (s *session) check() *check.Checker {
	if s.checker == nil && s.generated {
		s.checker = s.trialCheckers[s.Step]
	}
	if s.checker == nil || s.checker.Catalog() != s.current {
		s.checker = check.New(s.Step, s.current)
	}
	if s.generated && s.trialCheckers[s.Step] == nil {
		s.trialCheckers[s.Step] = s.checker
	}
	return s.checker
}

func (s *session) Send(statement *render.Statement) tap.Result { return s.send(statement, tap.Step) }

func (s *session) Stage(statement *render.Statement) tap.Result {
	return s.send(statement, tap.Staging)
}

func (s *session) send(statement *render.Statement, purpose tap.Purpose) tap.Result {
	s.statements, s.rendered = s.statements+1, s.rendered+len(statement.SQL)
	if s.Stopped() {
		return tap.Result{Status: tap.NotRun}
	}
	checked := s.check().Check(statement, s.generated)
	attempt := attempt{statement: statement, checked: &checked, purpose: purpose, found: checked.Findings}
	for _, f := range statement.Findings {
		// The platform knows why the value is as it is; the check only sees what comes of it.
		attempt.found = slices.DeleteFunc(attempt.found, func(other check.Finding) bool {
			return f.Place.Span.Contains(other.Place.Span) && f.Effect.IsError() && other.Effect <= f.Effect && (other.Place == f.Place || other.Slot == nil)
		})
		attempt.found = append(attempt.found, check.Finding{Finding: f})
	}
	attempt.found = slices.DeleteFunc(attempt.found, func(f check.Finding) bool {
		return s.Ignores(f.Rule) || s.sketching && (f.Cause != nil || f.Slot != nil)
	})
	s.learn(&attempt)
	watches := len(s.keyWatches)
	s.watchKeys(&attempt)
	s.execute(&attempt)
	s.inDoubt = s.inDoubt || s.out.isGuess
	if s.watch != nil && !s.sketching {
		s.watch(Observed{
			Step: s.Step, Statement: statement, Dialect: s.Dialect, Checked: &checked, Found: attempt.found, Status: attempt.result.Status,
		})
	}

	index := -1
	if purpose == tap.Step && !s.generated && !s.isRefused && !s.sketching {
		index = len(s.Sent)
		s.list(&attempt)
		s.tellProgress()
	}
	for i, f := range attempt.found {
		record := f.Cause.Record()
		if record == nil && len(statement.Records) == 1 {
			record = statement.Records[0].Record()
		}
		s.add(Entry{Finding: f.Finding, Slot: f.Slot, Statement: index, Record: record, FromTap: i >= attempt.static})
	}
	if !attempt.worst().IsError() {
		s.Clean++
	}
	if attempt.result.Status != tap.Failed { // one that was not run here may well run there
		s.checker = s.checker.After(checked.Shape)
		s.current = s.checker.Catalog()
	}
	statement.IsSpent = len(attempt.found) == 0 && !checked.NewShape && s.watch == nil && len(s.keyWatches) == watches
	return attempt.result
}

// learn notes what the probes and the inferred schema need to know.
func (s *session) learn(a *attempt) {
	if s.Fields != nil && !s.sketching && (a.checked.NewShape || s.generated) {
		s.Fields.Add(a.statement, a.checked.Values, !a.worst().IsError())
	}
	// A table that is staged in a run is made again in the next, so it tells nothing about those to infer.
	isStagedInRun := a.purpose == tap.Staging && s.executes()
	if a.checked.NewShape && !isStagedInRun && s.shapeCount < shapesToInferFrom {
		s.shapes[s.node.database] = append(s.shapes[s.node.database], a.checked.Shape)
		s.shapeCount++
	}
}

func (s *session) Peek(sql string) tap.Result {
	if !s.executes() {
		return tap.Result{Status: tap.NotRun}
	}
	return s.database.Exec(tap.Request{SQL: sql, Purpose: tap.Verify})
}

func (s *session) Begin() {
	if s.executes() {
		s.database.Begin()
	}
}

func (s *session) End(keep bool) {
	if !s.executes() {
		return
	}
	if refusal := s.database.End(keep); refusal != "" {
		s.blameCommit(refusal)
	}
}

func (s *session) Reject(f finding.Finding, records ...*data.Value) {
	e := Entry{Finding: f, Statement: -1, Record: f.Cause.Record()}
	if e.Record == nil && len(records) == 1 {
		e.Record = records[0].Record()
	}
	s.add(e)
	if s.sketching {
		return
	}
	if f.Effect == finding.Unchecked {
		s.inDoubt = s.inDoubt || s.Step.UsesDatabase
		s.out.gap = cmp.Or(s.out.gap, &gap{cause: partlyRun, step: s.Step})
	}
	s.cutShort = true
	s.stopped = s.stopped || f.Rule == platform.LimitReached // the next record would take as long
	if f.Effect == finding.Fails && !s.Ignores(f.Rule) && s.Step.UsesDatabase {
		s.Unrendered++
	}
}

func (s *session) Report(f finding.Finding) {
	s.add(Entry{Finding: f, Statement: -1, Record: f.Cause.Record()})
}

func (s *session) add(e Entry) {
	if s.out.isGuess {
		e.temper()
	}
	if e.Effect == finding.Unchecked && !s.node.matters && e.Rule != platform.LimitReached {
		e.Effect = finding.Note // no database step depends on it
	}
	s.out.hasFailed = s.out.hasFailed || e.Effect == finding.Fails
	e.Step, e.Run = s.Step, max(0, len(s.Runs)-1)
	s.Add(e)
}

func (s *session) Window(window platform.Window) { s.run().Window = &window }

func (s *session) Stopped() bool {
	if s.stopped {
		return true
	}
	if f, reached := s.limitFinding(); reached {
		s.Report(f)
		s.stopped, s.cutShort = true, true
	}
	return s.stopped
}
