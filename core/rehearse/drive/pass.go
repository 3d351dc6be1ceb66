package drive

import (
	"context"

	"sqlrehearse/core/check"
	"sqlrehearse/core/check/probe"
	"sqlrehearse/core/data"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/platform"
	"sqlrehearse/core/render"
	"sqlrehearse/core/report"
	"sqlrehearse/core/scenario"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/parser"
	"sqlrehearse/core/tap"
)

// Pass is what came of driving the steps through the runs once.
type Pass struct {
	Ledger
	Sent   []Sent
	Runs   []report.Run
	Steps  []*Traffic    // in the order of the setup's
	Fields *probe.Fields // that reach the SQL

	// Clean counts the statements without an error, and Failed those that the database refuses.
	Clean, Failed int
	Unrendered    int // statements that the platform itself fails on
	// Refused is set when the platform refuses a step. Its statements are checked, but neither run nor listed.
	Refused bool

	// These are set once it has run.
	Engine          *tap.Engine // of the main database
	Verify          *tap.Rows
	InferredSchemas []string // for each database; empty for one with a schema
	// IsOutOfTime is set when a database has reached its time limit, as it would again.
	IsOutOfTime bool

	shapes    [][]*parser.Script // for each database
	overruled map[Key]bool       // findings that a real database proved wrong
	cutShort  bool               // some statement failed or was not run, so later ones may never have been made
}

// Traffic is what went through a step, in all the runs.
type Traffic struct {
	Step                  *platform.Step
	In, Out, Errors       int
	InUnknown, OutUnknown bool
	Statements            int
	Ran                   bool
	Logs                  []Logged
	LogsCut               bool
	// Fresh are the first records that came in from elsewhere than the scenario's own. Probes enter with them.
	Fresh []*data.Value
}

// Observed is a statement with what became of it. Checked is valid only during the call.
type Observed struct {
	Step      *platform.Step
	Statement *render.Statement
	Dialect   *dialect.Dialect
	Checked   *check.Result
	Found     []check.Finding // the check's, the platform's and the tap's
	Status    tap.Status
}

// Dry checks every statement and runs none.
func (setup *Setup) Dry(ctx context.Context) *Pass {
	d := setup.newDriver(ctx)
	d.driveRuns()
	return d.Pass
}

// Try is Dry for one run on made-up data. It lists nothing, and adds the fields that it meets to fields, if given.
func (setup *Setup) Try(ctx context.Context, records []*data.Value, variables *data.Value, fields *probe.Fields) *Pass {
	d := setup.newDriver(ctx)
	d.generated, d.Fields, d.runner = true, fields, setup.trialRunner
	main, first := d.connections[0], setup.Scenario.Runs[0]
	if first.Before != "" {
		main.follow(parser.ParseAs(lexer.Script, first.Before, main.Dialect))
	}
	d.driveSteps(platform.Run{Now: firstSet(first.Now, setup.Now), Records: records, Variables: variables})
	return d.Pass
}

// Replay is Try on a witness, which holds records or one step's inputs, and perhaps variables.
func (setup *Setup) Replay(ctx context.Context, witness *data.Value) *Pass {
	replayed, variables := setup.WithWitness(witness)
	return replayed.Try(ctx, replayed.Records, variables, nil)
}

// WithWitness returns the setup whose Records are a witness's, entering where it has them enter, and its variables.
func (setup *Setup) WithWitness(witness *data.Value) (*Setup, *data.Value) {
	variables := setup.Scenario.Variables
	if witness.Has("variables") {
		variables = data.Rooted(data.Variables, witness.Get("variables"))
	}
	// The step that the witness is about comes last.
	if inputs := witness.Get("inputs").Members(); len(inputs) > 0 {
		last := inputs[len(inputs)-1]
		if step, err := setup.Graph.Find(last.Key, nil); err == nil {
			return setup.Entering(step, last.Value.Items()), variables
		}
	}
	return setup.WithRecords(scenario.NewRecords(witness.Get("records").Items()...).List), variables
}
