package platform

import (
	"time"

	"sqlrehearse/core/data"
	"sqlrehearse/core/finding"
	"sqlrehearse/core/render"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/script"
	"sqlrehearse/core/tap"
)

// Run is one run of a step: what it starts with, and the session through which it acts.
type Run struct {
	Session

	Index     int
	Now       time.Time
	Zone      *time.Location  // the database connection's
	Catalog   *schema.Catalog // the tables as the run starts; nil if no schema is given
	Records   []*data.Value
	Variables *data.Value
	// Batches are the sizes of the lots in which the steps before handed on the records; nil if those were given.
	Batches []int
	// Runner runs the step's scripts, within limits that all steps share.
	Runner *script.Runner
	// FailAfter, if set, is the number of records after which the run aborts. That is asked for, so it is no finding.
	FailAfter *int
	// Aborted is set by Aborts.
	Aborted bool
	// Checkpoint comes from the run before, and goes to the next as the step leaves it.
	Checkpoint string
	// StartTime and EndTime, unless zero, are the window that the scenario gives this run.
	StartTime, EndTime time.Time
	// Seen is for the step to remember things by, from one run to the next.
	Seen map[string]bool
	// Inferred is set when the tables are our guess, and so start empty.
	Inferred bool
	// Dry is set when nothing is executed: every statement that passes the check is Done, and returns no rows.
	Dry bool
	// Blind is set when the records that would enter the step are not known, and it runs once without them.
	Blind bool
	// Sketching is set in a run of the step's Sketch.
	Sketching bool
}

// Session is how a step reaches the database and the report.
type Session interface {
	// Send checks a statement, runs it and lists it. A failure becomes a finding without the step's help.
	// It marks the statement IsSpent if it keeps nothing of it; what the step keeps is the step's to know.
	Send(statement *render.Statement) tap.Result
	// Stage is Send for the creation, filling or removal of a table that the platform makes for itself.
	// The statement is not listed.
	Stage(statement *render.Statement) tap.Result
	// Peek runs a query of our own, to explain a result. It is neither checked nor listed, and raises no finding.
	Peek(sql string) tap.Result
	// Begin and End enclose statements that are kept or undone together.
	Begin()
	End(keep bool)
	// Report adds a finding.
	Report(f finding.Finding)
	// Reject is Report for why the statement for some records could not be written.
	Reject(f finding.Finding, records ...*data.Value)
	// Output adds rows that the step read to the named output, which exists from then on even if it is empty.
	Output(name string, rows *tap.Rows)
	// Emit is Output for records that the step made itself.
	Emit(name string, records ...*data.Value)
	// Hand adds documents to one of the views through which the step hands on its results.
	Hand(view string, documents ...*data.Value)
	// Outline is Hand for documents that stand for those withheld: they have fields, but no values.
	Outline(view string, documents ...*data.Value)
	// Withhold says that the step would hand on documents that are not known, such as the rows of a query not run.
	Withhold()
	// Guess reports why the step's records may, from here on, differ from the true ones. Errors that depend on them are
	// then unchecked, in this step and in those after it.
	Guess(why finding.Finding)
	// Doubt says that the step would change its database in ways that are not known.
	Doubt()
	// Log keeps what a script wrote. IsCut says that it wrote more.
	Log(lines []Log, isCut bool)
	// ScriptReads says that a script may read some fields, so that awkward values are tried in them too.
	ScriptReads(script finding.Place, fields []*data.Value)
	// Window describes the stretch of time that a delta run asked for.
	Window(window Window)
	// Stopped reports that the rehearsal has met a limit or was cancelled, so the step should return.
	Stopped() bool
}

// Window is the stretch of time that a delta run asked for, and the source's rows as it found them.
type Window struct {
	From string      `json:"from,omitempty"`
	To   string      `json:"to"`
	Rows []WindowRow `json:"rows,omitempty"`
	// Counts are of all the rows by their state. Rows may leave some out.
	Counts map[string]int `json:"counts,omitempty"`
}

// WindowRow is a row of the source, on the timeline.
type WindowRow struct {
	Key   string `json:"key"`
	At    string `json:"at"`
	State string `json:"state"` // "read", "again", "missed", "unreached" or "outside"
}

// Reached returns the records that the run gets to before it is aborted.
func (run *Run) Reached() []*data.Value {
	if run.Aborts(len(run.Records)) {
		return run.Records[:*run.FailAfter]
	}
	return run.Records
}

// Aborts reports whether the run is cut short before the last of so many records, and notes that for the report.
func (run *Run) Aborts(records int) bool {
	isCut := run.FailAfter != nil && *run.FailAfter < records
	run.Aborted = run.Aborted || isCut
	return isCut
}
