package handlebars

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"sqlrehearse/core/data"
	"sqlrehearse/core/handlebars/syntax"
	"sqlrehearse/core/render"
	"sqlrehearse/core/text"
)

// MaxSteps bounds the work for one statement. A step is a tag, a round of a loop, an item of a list that
// a helper gets, or bytesPerStep of the text that a helper gets or gives.
const MaxSteps = 2_000_000

const bytesPerStep = 64

// evaluator renders a statement. It stops by panicking with an *Error, which render recovers.
type evaluator struct {
	program     *Program
	options     *Options
	out         *render.Builder
	top         scope
	tag         text.Span // the one being evaluated
	inCondition bool      // the value being computed only steers a block
	steps       int
	data        []datum // of the latest pieces, with room for the next
	random      *rand.Rand
}

// datum keeps a piece's data beside its usual one source, to save an allocation.
type datum struct {
	render.Datum
	source [1]*data.Value
}

func newEvaluator() *evaluator { return &evaluator{out: &render.Builder{}} }

// render uses the memory of the statement that the evaluator rendered before, if any.
func (e *evaluator) render(p *Program, root *data.Value, options *Options) (statement *render.Statement, err *Error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *Error:
			statement, err = nil, failure
		default:
			panic(failure)
		}
	}()
	*e = evaluator{program: p, options: options, out: e.out, top: scope{this: operand{value: root}}, data: e.data[:0]}
	e.out.Restart(p.Template)
	e.out.Pieces = slices.Grow(e.out.Pieces, 2*p.mustaches+1)
	e.out.Findings = slices.Clip(p.findings)
	e.body(p.body, &e.top)
	return e.out.Finish(), nil
}

func (e *evaluator) fail(err *Error) {
	err.Tag = e.tag
	panic(err)
}

func (e *evaluator) spend(steps int) {
	if e.steps += steps; e.steps > MaxSteps {
		e.fail(&Error{Kind: Limit, Span: e.tag, Message: "The template does too much work for one statement, so it was stopped."})
	}
}

// allow stops the rendering before it builds a text that is too long.
func (e *evaluator) allow(size int) {
	if size > render.MaxSize {
		e.fail(&Error{Kind: Limit, Span: e.tag, Message: fmt.Sprintf("The statement grows past %d MB, so it was stopped.", render.MaxSize>>20)})
	}
}

func (e *evaluator) body(body *syntax.Body, in *scope) {
	if body == nil {
		return
	}
	e.spend(1 + len(body.Nodes))
	for _, node := range body.Nodes {
		e.tag, e.inCondition = node.Tag, node.Kind == syntax.Block
		switch node.Kind {
		case syntax.Text:
			e.allow(e.out.Len() + node.Span.Len())
			e.out.Copy(node.Span)
		case syntax.Mustache:
			e.mustache(node, in)
		case syntax.Block:
			e.block(node, in)
		}
	}
}

func (e *evaluator) mustache(node *syntax.Node, in *scope) {
	var result operand
	if helper := e.helper(node.Expression, in); helper != nil {
		result = e.call(helper, node.Expression, in, true)
	} else if !node.Expression.IsCall {
		result = e.resolve(node.Expression.Path, in, true)
	}
	if len(e.data) == cap(e.data) {
		e.data = make([]datum, 0, max(e.program.mustaches, min(len(e.out.Pieces), 1024)))
	}
	e.data = append(e.data, datum{})
	piece := &e.data[len(e.data)-1]
	piece.Value = result.value
	if result.trail != nil {
		piece.Sources, piece.Unescaped = result.trail.sources, result.trail.unescaped
	} else if sources := result.value.WithSources(); sources != nil {
		piece.Sources, piece.Unescaped = sources, result.value.Unescaped()
	} else if result.value != nil {
		piece.source[0] = result.value
		piece.Sources, piece.Unescaped = piece.source[:], result.value.Unescaped()
	}
	if !node.Raw {
		piece.Form = render.Quoted
	}
	var sql string
	if !node.Raw && e.options.Quote != nil {
		sql = e.options.Quote(result.value)
	} else {
		sql = plain(result.value)
	}
	e.allow(e.out.Len() + len(sql))
	e.out.Write(sql, node.Tag, &piece.Datum)
}

// plain is a value as triple braces write it.
func plain(value *data.Value) string {
	if value.Absent() {
		return ""
	}
	return value.String()
}

func (e *evaluator) argument(expression *syntax.Expression, in *scope) operand {
	switch {
	case expression.Path == nil:
		return constant(expression.Literal)
	case !expression.IsCall:
		return e.resolve(expression.Path, in, false)
	}
	if helper := e.helper(expression, in); helper != nil {
		return e.call(helper, expression, in, false)
	}
	return constant(nil)
}
