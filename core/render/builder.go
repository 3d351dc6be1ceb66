package render

import (
	"strings"

	"sqlrehearse/core/text"
)

// MaxSize is the most bytes that one statement may have.
const MaxSize = 32 << 20

// Builder assembles a statement piece by piece.
type Builder struct {
	Statement
	sql strings.Builder
}

// NewBuilder starts a statement of the template.
func NewBuilder(t *Template) *Builder {
	b := &Builder{}
	b.Restart(t)
	return b
}

// Restart starts a statement in the place of the one that it has built, to which nothing may refer any more.
func (b *Builder) Restart(t *Template) {
	*b = Builder{Statement: Statement{Template: t, Pieces: b.Pieces[:0]}}
	b.sql.Grow(len(t.Text))
}

// Len is the length of the SQL so far.
func (b *Builder) Len() int { return b.sql.Len() }

// Copy appends a span of the template.
func (b *Builder) Copy(from text.Span) { b.Write(from.Of(b.Template.Text), from, nil) }

// Write appends SQL that a span of the template produced. The datum is nil if the text is not data.
func (b *Builder) Write(sql string, from text.Span, datum *Datum) {
	if sql == "" && datum == nil {
		return
	}
	start := b.sql.Len()
	b.sql.WriteString(sql)
	b.Pieces = append(b.Pieces, Piece{Out: text.Span{Start: start, End: b.sql.Len()}, From: from, Data: datum})
}

// Finish returns the statement.
func (b *Builder) Finish() *Statement {
	b.SQL = b.sql.String()
	return &b.Statement
}
