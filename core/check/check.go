// Package check finds what is wrong with a rendered statement without running it.
//
// Each value is read back on its own. The statement's tree is built and judged once per shape: the same pieces
// of the template around the same classes of value.
package check

import (
	"slices"

	"sqlrehearse/core/check/readback"
	"sqlrehearse/core/check/rules"
	"sqlrehearse/core/check/values"
	"sqlrehearse/core/dialect"
	"sqlrehearse/core/finding"
	"sqlrehearse/core/platform"
	"sqlrehearse/core/render"
	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/parser"
	"sqlrehearse/core/text"
)

// Checker checks the statements of one step.
type Checker struct {
	step    *platform.Step
	dialect *dialect.Dialect
	catalog *schema.Catalog // nil without a schema
	reader  *readback.Reader
	shapes  map[string]*shape
	last    *shape // of the statement that was checked last
	key     []byte
	values  []values.Value
}

// New returns a checker for the step's statements. The catalog is nil if no schema is given.
func New(step *platform.Step, catalog *schema.Catalog) *Checker {
	return &Checker{
		step: step, dialect: step.Dialect, catalog: catalog,
		reader: readback.NewReader(step.Dialect), shapes: map[string]*shape{},
	}
}

// Finding is a finding about a statement.
type Finding struct {
	finding.Finding
	Slot *render.Slot // if the platform may know a better way to write this part
	SQL  text.Span    // of the value that it is about, if any
}

// Result is what the check knows about a statement.
type Result struct {
	Findings []Finding
	// Values has an entry for each piece of data. It is valid until the next check.
	Values []values.Value
	// Shape is the parsed form of the first statement of this shape, with inert text for values that break it.
	Shape *parser.Script
	// NewShape is set for that first statement.
	NewShape bool
	// Rejected is set when the database cannot parse the statement.
	Rejected bool
}

// Check checks one statement. Generated says that its values are a probe's.
func (c *Checker) Check(statement *render.Statement, generated bool) Result {
	readings := c.reader.Read(statement)
	sh := c.shapeOf(statement, readings)
	result := Result{Shape: sh.script, Rejected: isInvalid(sh.script)}
	if anyBreaks(readings) || result.Rejected && slices.ContainsFunc(readings, isGap) {
		result.Rejected = isInvalid(c.parse(statement.SQL))
		if result.Rejected && isInvalid(sh.script) {
			sh = c.fillGaps(statement, readings, sh)
			result.Shape = sh.script
		}
	}
	c.last, c.values = sh, c.values[:0]
	for i := range readings {
		c.values = append(c.values, values.Value{
			Reading: &readings[i], Statement: statement, Dialect: c.dialect,
			Column: sh.columns[i], Rejected: result.Rejected, Generated: generated,
		})
		if f := values.Check(&c.values[i]); f != nil {
			result.Findings = append(result.Findings, c.aboutValue(*f, &c.values[i]))
		}
	}
	result.Values, result.NewShape, sh.seen = c.values, !sh.seen, true
	result.Findings = append(result.Findings, c.checkBranches(statement, generated)...)
	for _, f := range append(rules.CheckSize(statement, c.dialect, c.step.PageSize), c.shapeFindings(statement, readings, sh)...) {
		if about, kept := c.adopt(f, statement, result.Findings); kept {
			result.Findings = append(result.Findings, about)
		}
	}
	return result
}

func anyBreaks(readings []readback.Reading) bool {
	for i := range readings {
		if readings[i].Breaks {
			return true
		}
	}
	return false
}

func isGap(reading readback.Reading) bool { return reading.Fate == readback.Gap }

func isInvalid(script *parser.Script) bool {
	return slices.ContainsFunc(script.Statements, func(s *parser.Statement) bool { return s.Outcome == parser.Invalid })
}

// fillGaps blames the values that wrote nothing, if putting something there mends or moves the syntax error.
func (c *Checker) fillGaps(statement *render.Statement, readings []readback.Reading, broken *shape) *shape {
	mark := func(blamed bool) {
		for i := range readings {
			if isGap(readings[i]) {
				readings[i].Breaks = blamed
			}
		}
	}
	mark(true)
	if filled := c.shapeOf(statement, readings); !isInvalid(filled.script) || filled.problem.Start > broken.problem.End {
		return filled
	}
	mark(false)
	return broken
}

// Catalog returns the tables that the next statement meets, or nil if no schema is given.
func (c *Checker) Catalog() *schema.Catalog { return c.catalog }

// After returns the checker for the statements that follow a script, which may have changed the tables.
func (c *Checker) After(script *parser.Script) *Checker {
	if c.catalog == nil || !slices.ContainsFunc(script.Statements, c.catalog.MayBeChangedBy) {
		return c
	}
	catalog := c.catalog.Clone()
	for _, statement := range script.Statements {
		catalog.Follow(script, statement)
	}
	if catalog.Incomplete == c.catalog.Incomplete && slices.Equal(catalog.Tables(), c.catalog.Tables()) && !slices.ContainsFunc(script.Statements, creates) {
		return c // a call or a block that changed nothing must not cost the shapes
	}
	next := *c
	next.catalog, next.shapes = catalog, map[string]*shape{}
	return &next
}

func creates(statement *parser.Statement) bool { return statement.Keyword == "CREATE" }
