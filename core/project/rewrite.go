package project

import (
	"slices"

	"sqlrehearse/core/data"
	"sqlrehearse/core/render"
	"sqlrehearse/core/text"
)

// Change is a new text for a file.
type Change struct {
	File *File
	Text string
}

// Rewrite carries edits of the config back into its files. Each round is about the config that the round before leaves.
func (a *Assembly) Rewrite(rounds [][]text.Edit) []Change {
	if len(rounds) == 0 {
		return nil
	}
	if a.scenario != nil {
		return []Change{{File: a.scenario, Text: rewriteScenario(a.scenario.Text, rounds)}}
	}
	config := applyAll(a.config.text(), rounds)
	var files []*File
	edits := map[*File][]text.Edit{}
	for _, p := range a.config.pieces {
		span := p.at
		for _, round := range rounds {
			span = span.After(round)
		}
		content := span.Of(config)
		if p.isEscaped {
			content = unescape(content)
		}
		if content == p.from.Of(p.file.Text) {
			continue
		}
		if edits[p.file] == nil {
			files = append(files, p.file)
		}
		edits[p.file] = append(edits[p.file], text.Edit{Span: p.from, Text: content})
	}
	var changes []Change
	for _, file := range files {
		content, _ := text.Apply(file.Text, edits[file]) // pieces do not overlap
		changes = append(changes, Change{File: file, Text: content})
	}
	return changes
}

func applyAll(config string, rounds [][]text.Edit) string {
	for _, edits := range rounds {
		config, _ = text.Apply(config, edits) // those of a round do not overlap
	}
	return config
}

func rewriteScenario(document string, rounds [][]text.Edit) string {
	root, _ := data.Parse(document) // it has been rehearsed
	config := root.Get("config")
	written := config.Span().Of(document)
	if config.Kind() == data.String {
		written = editString(written, rounds)
	} else {
		written = applyAll(written, rounds)
	}
	return document[:config.Span().Start] + written + document[config.Span().End:]
}

// editString makes edits to the content of a JSON string, and keeps its other escapes as they are spelt.
func editString(written string, rounds [][]text.Edit) string {
	for _, edits := range rounds {
		value, _ := data.Parse(written) // it was read before, and edits are escaped
		content := render.FromJSON("", written, value)
		var escaped []text.Edit
		for _, edit := range edits {
			escaped = append(escaped, content.Edit(edit.Span, edit.Text))
		}
		written, _ = text.Apply(written, escaped) // those of a round do not overlap
	}
	return written
}

// Swap gives the files their new texts, in memory, and leaves the old ones in the changes. The cases follow.
func (p *Project) Swap(changes []Change) {
	for i, change := range changes {
		changes[i].Text, change.File.Text = change.File.Text, change.Text
		reparse(change.File, p.reader.account.documents(), isDocument)
		reparse(change.File, p.reader.pipelines, isPipeline)
	}
}

// reparse relies on this: a fix changes what is inside a document, and adds or removes none.
func reparse(file *File, all []*document, matches func(*data.Value) bool) {
	own := slices.DeleteFunc(slices.Clone(all), func(d *document) bool { return d.file != file })
	if len(own) == 0 {
		return
	}
	values, _ := valuesIn(file.Text) // the fixes were tried on this text
	for i, value := range find(values, matches) {
		own[i].Value, own[i].needs = value, nil
	}
}

// Sharers returns the other flows that use one of a case's steps, also those that are only nearby.
func (p *Project) Sharers(c *Case) []*Case {
	var sharers []*Case
	isCommonStep := func(d *document) bool { return d.isStep() && slices.Contains(c.documents, d) }
	for _, flow := range p.reader.account.documents() {
		if !flow.isFlow() || flow == c.lead {
			continue
		}
		if documents := p.reader.account.withNeeded(flow); slices.ContainsFunc(documents, isCommonStep) {
			sharer := &Case{File: flow.file, Title: flow.name(), lead: flow, documents: documents, isShared: true}
			p.reader.furnish(sharer)
			sharers = append(sharers, sharer)
		}
	}
	return sharers
}
