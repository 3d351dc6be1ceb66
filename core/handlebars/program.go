// Package handlebars evaluates templates as Celigo does: handlebars.js with Celigo's helpers and quoting.
// Each byte of the result knows where in the template, and from which fields, it came.
package handlebars

import (
	"math/rand/v2"
	"sync"
	"time"

	"sqlrehearse/core/data"
	"sqlrehearse/core/finding"
	"sqlrehearse/core/handlebars/syntax"
	"sqlrehearse/core/render"
)

// Program is a compiled template. It may be rendered any number of times, also concurrently.
type Program struct {
	Template *render.Template

	body      *syntax.Body
	mustaches int               // how many it has, to size a statement
	findings  []finding.Finding // those that hold whatever the record
	patterns  sync.Map          // the regular expressions written in it, compiled
}

// Options is what a template may need beside its context. The zero value is usable.
type Options struct {
	// Strict makes a missing field an error, as it is in SQL.
	Strict bool
	// GuardsPaths lets #if and #unless test a path through a null or missing object, which strict handlebars.js refuses.
	GuardsPaths bool
	// Quote says how double braces write a value. With nil they write what triple braces do.
	Quote func(*data.Value) string
	// Now is the run's time, and Zone the flow's time zone (nil for UTC).
	Now  time.Time
	Zone *time.Location
	// Random feeds the random helper. With nil, every statement draws the same values.
	Random rand.Source
	// Lookup answers {{lookup "name" key}}. Its error fails the record, unless it is an *Error of another Kind.
	// The other form, {{lookup.name}}, is an ordinary path into the context.
	Lookup func(name string, key *data.Value) (*data.Value, error)
}

// Compile reads a template. Its error is of the kind Syntax or Limit.
func Compile(t *render.Template) (*Program, *Error) {
	body, err := syntax.Parse(t.Text)
	if err != nil {
		kind := Syntax
		if err.TooDeep {
			kind = Limit
		}
		return nil, &Error{Kind: kind, Span: err.Span, Tag: err.Tag, Message: err.Message}
	}
	p := &Program{Template: t, body: body}
	p.inspect()
	return p, nil
}

// Render evaluates the template with root as its context.
func (p *Program) Render(root *data.Value, options *Options) (*render.Statement, *Error) {
	return newEvaluator().render(p, root, options)
}

// Series renders statements one after another. One that is spent gives its memory to the next, so its caller must
// keep none of them. The zero value is usable.
type Series struct {
	last *evaluator
}

// Render is Program.Render.
func (s *Series) Render(p *Program, root *data.Value, options *Options) (*render.Statement, *Error) {
	if s.last == nil || !s.last.out.IsSpent {
		s.last = newEvaluator()
	}
	return s.last.render(p, root, options)
}

// Text is a template's output as plain text.
type Text struct {
	Text     string
	Sources  []*data.Value // the fields that went into it
	Findings []finding.Finding
}

// Text evaluates the template as a mapping does: nothing is quoted, and a missing field is empty.
func (p *Program) Text(root *data.Value, options *Options) (Text, *Error) {
	plain := *options
	plain.Strict, plain.Quote = false, nil
	statement, err := p.Render(root, &plain)
	if err != nil {
		return Text{}, err
	}
	result := Text{Text: statement.SQL, Findings: statement.Findings}
	for _, piece := range statement.Pieces {
		if piece.Data != nil {
			result.Sources = append(result.Sources, piece.Data.Sources...)
		}
	}
	return result, nil
}
