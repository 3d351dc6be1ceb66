package project

import (
	"slices"
	"strings"

	"sqlrehearse/core/data"
	"sqlrehearse/core/text"
)

// patchwork is a text that is put together from pieces of files.
type patchwork struct {
	parts  []string
	size   int
	pieces []piece
}

type piece struct {
	file      *File
	from      text.Span // in the file
	at        text.Span // in the patchwork
	content   string
	isEscaped bool // as the inside of a JSON string
}

func whole(file *File) text.Span { return text.Span{End: len(file.Text)} }

// write adds text that is in no file.
func (p *patchwork) write(glue string) { p.parts, p.size = append(p.parts, glue), p.size+len(glue) }

// text copies nothing if the patchwork is all one file.
func (p *patchwork) text() string { return strings.Join(p.parts, "") }

func (p *patchwork) copy(file *File, from text.Span) {
	p.add(piece{file: file, from: from}, from.Of(file.Text))
}

// quote adds a file as a JSON string.
func (p *patchwork) quote(file *File) {
	p.write(`"`)
	p.add(piece{file: file, from: whole(file), isEscaped: true}, data.Escape(file.Text))
	p.write(`"`)
}

func (p *patchwork) add(added piece, content string) {
	added.at, added.content = text.Span{End: len(content)}.Shift(p.size), content
	p.pieces = append(p.pieces, added)
	p.write(content)
}

// origin returns the file that a span starts in, and the span there. The file is nil for glue.
func (p *patchwork) origin(span text.Span) (*File, text.Span) {
	i := slices.IndexFunc(p.pieces, func(c piece) bool { return c.at.Start <= span.Start && span.Start <= c.at.End })
	if i < 0 {
		return nil, text.Span{}
	}
	found := p.pieces[i]
	inFile := func(offset int) int {
		before := found.content[:min(offset, found.at.End)-found.at.Start]
		if found.isEscaped {
			return found.from.Start + len(unescape(before))
		}
		return found.from.Start + len(before)
	}
	return found.file, text.Span{Start: inFile(span.Start), End: inFile(max(span.Start, span.End))}
}

func unescape(inside string) string {
	value, _ := data.Parse(`"` + inside + `"`) // it was escaped here, and no place cuts an escape in two
	return value.Text()
}
