package differential

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"sqlrehearse/core/tap"
)

// Difference is a statement that we answer otherwise than the server.
type Difference struct {
	Case
	Aspect       Aspect
	At           int // the index of the statement, or of a verifying query after them
	Ours, Theirs []Answer
}

// Comparison runs cases on the emulation and on a server.
type Comparison struct {
	Tally
	// MaxShrunk bounds the differences that are shrunk. The others are only counted.
	MaxShrunk int
	// AnyClass takes two errors as equal, for statements that often have several faults.
	AnyClass bool

	ctx       context.Context
	grammar   *Grammar
	server    *server
	emulation *emulation
}

// NewComparison creates the grammar's tables on a server.
func NewComparison(ctx context.Context, g *Grammar, connection Connection) *Comparison {
	return &Comparison{
		Tally:     NewTally(),
		MaxShrunk: 200,
		ctx:       ctx,
		grammar:   g,
		server:    newServer(connection, g),
		emulation: &emulation{dialect: g.Dialect},
	}
}

// Close frees the emulation.
func (c *Comparison) Close() { c.emulation.close() }

// Hold gives the server's tables the rows of a case.
func (c *Comparison) Hold(next Case) {
	if !c.server.hold(next) {
		panic("the server refuses these rows:\n" + next.Schema)
	}
}

// Add compares a case, and counts its statements.
func (c *Comparison) Add(next Case) {
	c.Hold(next)
	result := c.compare(next)
	if result.Aspect != noDifference {
		result = c.underOtherPlans(result)
	}
	// What a verifying query shows is laid to the last statement.
	count := len(next.Statements)
	agreed := min(result.At, count-1)
	if result.At == len(result.Ours) {
		agreed = count
	}
	c.Statements += count
	c.Equal += agreed
	for _, answer := range result.Theirs[:agreed] {
		if answer.Status == tap.Failed {
			c.Failing++
		}
	}
	switch {
	case agreed == count:
	case result.Aspect == noDifference:
		silent := result.Theirs[result.At]
		if silent.Status != tap.NotRun {
			silent = result.Ours[result.At]
		}
		c.noteUnchecked(count-agreed, silent.Message, next.all()[result.At])
	default:
		c.Different += count - agreed
		c.noteDifference(result)
	}
}

// Outcome compares a case without counting it, and returns "equal", "unchecked" or the difference.
func (c *Comparison) Outcome(next Case) string {
	switch result := c.compare(next); {
	case result.Aspect != noDifference:
		return (&Kind{Count: 1, Example: result}).String()
	case result.At < len(result.Ours):
		return "unchecked"
	}
	return "equal"
}

// underOtherPlans compares a case again while the server plans it in other ways. If it then answers as we do, its
// answer is not defined, and ours is one of those that it gives.
func (c *Comparison) underOtherPlans(found Difference) Difference {
	for range c.server.OtherPlans() {
		if again := c.judge(found.Case, found.Ours, c.server.run(found.Case)); again.Aspect == noDifference {
			c.PlanDependent++
			return again
		}
	}
	return found
}

// compare runs a case on both sides at once. It has no answers if the server refuses the rows.
func (c *Comparison) compare(next Case) Difference {
	if !c.server.hold(next) {
		return Difference{Case: next}
	}
	var theirs []Answer
	var asking sync.WaitGroup
	asking.Go(func() { theirs = c.server.run(next) })
	ours := c.emulation.run(c.ctx, next)
	asking.Wait()
	return c.judge(next, ours, theirs)
}

// judge goes as far as the first statement that differs or is unchecked.
func (c *Comparison) judge(next Case, ours, theirs []Answer) Difference {
	d := Difference{Case: next, Ours: ours, Theirs: theirs}
	for _, sql := range next.all() {
		if d.Ours[d.At].Status == tap.NotRun || d.Theirs[d.At].Status == tap.NotRun {
			break
		}
		d.Aspect = differ(sql, d.Ours[d.At], d.Theirs[d.At])
		if d.Aspect == WrongClass && (c.AnyClass || c.hasFault(next, d.At, d.Ours[d.At].Class, maxRepairs)) {
			d.Aspect = noDifference
		}
		if d.Aspect != noDifference {
			break
		}
		d.At++
	}
	return d
}

// maxRepairs is how many other faults may be taken out of a statement, to see the one that we name.
const maxRepairs = 3

// hasFault reports whether the server too finds an error of some class in a statement, once others are out of its way.
// Which of several faults is met first is up to the server's plan.
func (c *Comparison) hasFault(faulty Case, at int, class Class, repairs int) bool {
	before := c.server.run(faulty)[at]
	for _, data := range faulty.data.parts() {
		if c.server.run(c.grammar.withData(faulty, data))[at].Class.covers(class) {
			return true
		}
	}
	var repaired []Case
	seen := map[string]bool{before.Message: true}
	for smaller := range c.grammar.smallerCases(faulty) {
		index := min(at, len(smaller.Statements)-1)
		answer := c.server.run(smaller)[index]
		if answer.Class.covers(class) {
			return true
		}
		if repairs > 1 && index == at && answer.Status == tap.Failed && !seen[answer.Message] {
			seen[answer.Message] = true
			repaired = append(repaired, smaller)
		}
	}
	return slices.ContainsFunc(repaired, func(next Case) bool { return c.hasFault(next, at, class, repairs-1) })
}

func (c *Comparison) noteDifference(found Difference) {
	if c.shrunk == c.MaxShrunk {
		return
	}
	c.shrunk++
	stillDiffers := func(smaller Case) bool { return c.compare(smaller).Aspect == found.Aspect }
	smallest := c.grammar.shrink(found.Case, stillDiffers)
	key := fmt.Sprint(found.Aspect, smallest.derivation.outline())
	if c.Kinds[key] == nil {
		example := c.compare(c.grammar.shrinkData(smallest, stillDiffers))
		if example.Aspect != found.Aspect { // it comes and goes
			example = found
		}
		c.Kinds[key] = &Kind{Example: example}
	}
	c.Kinds[key].Count++
}
