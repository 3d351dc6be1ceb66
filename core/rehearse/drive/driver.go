package drive

import (
	"context"
	"slices"
	"time"

	"sqlrehearse/core/check/probe"
	"sqlrehearse/core/check/rules"
	"sqlrehearse/core/finding"
	"sqlrehearse/core/platform"
	"sqlrehearse/core/report"
	"sqlrehearse/core/scenario"
	"sqlrehearse/core/script"
	"sqlrehearse/core/sql/lexer"
	"sqlrehearse/core/sql/parser"
	"sqlrehearse/core/tap"
)

// driver makes one pass: each run in turn, and in each run every step.
type driver struct {
	*Setup
	*Pass
	ctx         context.Context
	connections []*connection // one for each database
	sessions    []*session    // one for each step
	runner      *script.Runner
	generated   bool // the data is a probe's

	statements, rendered, handed int
	stopped                      bool
	listing                      listing
}

func (setup *Setup) newDriver(ctx context.Context) *driver {
	pass := &Pass{Ledger: Ledger{ignored: rules.WithSuccessors(setup.Scenario.Options.Ignore)}, Fields: &probe.Fields{}}
	pass.shapes = make([][]*parser.Script, len(setup.Databases))
	d := &driver{Setup: setup, Pass: pass, ctx: ctx, runner: &script.Runner{}}
	for _, db := range setup.Databases {
		d.connections = append(d.connections, &connection{Database: db, current: db.catalog})
	}
	refuses := func(f finding.Finding) bool { return f.Effect == finding.Fails && !pass.Ignores(f.Rule) }
	for _, n := range setup.nodes {
		s := &session{
			driver: d, connection: d.connections[n.database], node: n, Step: n.Step, traffic: &Traffic{Step: n.Step},
			seen: map[string]bool{}, isRefused: slices.ContainsFunc(n.Findings, refuses),
		}
		d.sessions = append(d.sessions, s)
		pass.Steps = append(pass.Steps, s.traffic)
		pass.Refused = pass.Refused || s.isRefused
	}
	return d
}

// ownSession is for SQL of the scenario's own, which belongs to no step.
func (d *driver) ownSession(database int) *session {
	return &session{driver: d, connection: d.connections[database], node: &node{database: database, matters: true}}
}

func (d *driver) driveRuns() {
	for _, s := range d.sessions {
		for _, f := range s.Step.Findings {
			s.add(Entry{Finding: f, Statement: -1, Record: f.Cause.Record(), isAboutConfig: true})
		}
	}
	for i, db := range d.Databases {
		for _, f := range db.schemaFindings {
			d.ownSession(i).Report(f)
		}
	}
	d.noteUnusedRecords()
	now := d.Now
	for i, planned := range d.Scenario.Runs {
		now = firstSet(planned.Now, now)
		run := platform.Run{
			Index: i, Now: now, Records: d.Records, Variables: d.Scenario.Variables,
			FailAfter: planned.FailAfter, StartTime: planned.StartTime, EndTime: planned.EndTime,
		}
		if planned.Records != nil {
			run.Records = planned.Records.List
		}
		d.before(i, planned.Before, now)
		tables := d.tables()
		d.driveSteps(run)
		d.showTables(tables, d.tables())
	}
	for _, s := range d.sessions {
		s.reportUnreached()
	}
}

func (d *driver) before(run int, sql string, now time.Time) {
	main := d.ownSession(0)
	field, script := scenario.RunField(run, "before"), parser.ParseAs(lexer.Script, sql, main.Dialect)
	main.follow(script)
	if len(script.Statements) > 0 {
		d.shapes[0] = append(d.shapes[0], script)
	}
	for _, f := range unreadable(field, script) {
		main.Report(f)
	}
	for _, c := range d.connections {
		if c.database != nil {
			c.database.SetClock(now)
		}
	}
	if main.database != nil {
		main.prepare(field, sql, tap.Before)
	}
}

func (d *driver) driveSteps(run platform.Run) {
	d.Runs = append(d.Runs, report.Run{Now: scenario.FormatInstant(run.Now), Outputs: []report.Output{}})
	run.Zone, run.Runner = d.Scenario.Zone, d.runner
	for _, s := range d.sessions {
		s.drive(run)
	}
}

func (d *driver) run() *report.Run { return &d.Runs[len(d.Runs)-1] }

func (d *driver) tables() [][]tap.Table {
	tables := make([][]tap.Table, len(d.connections))
	for i, c := range d.connections {
		if c.database != nil {
			tables[i] = c.database.Tables()
		}
	}
	return tables
}

func (d *driver) showTables(before, after [][]tap.Table) {
	for i, c := range d.connections {
		for _, table := range compareTables(before[i], after[i]) {
			if i > 0 {
				table.Database = c.Name
			}
			d.run().Tables = append(d.run().Tables, table)
		}
	}
}

// include adds the dry pass's findings that running did not bring up again.
func (d *driver) include(dry *Pass) {
	for _, e := range dry.Entries {
		if d.Find(e.Key()) != nil || d.overruled[e.Key()] || e.isAboutTraffic() {
			continue
		}
		missed := *e
		missed.Statement = -1
		if missed.Effect.IsError() && !d.cutShort {
			// The database's answers led the steps another way, so these records never get there.
			missed.Effect = finding.Fragile
		}
		d.Add(missed)
	}
}
