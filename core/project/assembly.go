package project

import (
	"slices"

	"sqlrehearse/core/data"
	"sqlrehearse/core/render"
	"sqlrehearse/core/report"
	"sqlrehearse/core/scenario"
	"sqlrehearse/core/text"
)

// Assembly is a case as one scenario, which knows the files that its parts came from.
type Assembly struct {
	*Case
	Document string
	Scenario *scenario.Scenario // nil if the document is unusable

	config, written patchwork // its config, and the whole document
}

// Assemble writes the case's scenario, and reads it. The assembly is of use even with an error, to locate that.
func (c *Case) Assemble() (*Assembly, error) {
	a := &Assembly{Case: c}
	if c.err != nil {
		return a, c.err
	}
	for _, f := range c.fields {
		if f.file != nil && f.file.Err != nil {
			return a, f.file.Err
		}
	}
	a.config = c.config()
	a.written = c.write(a.config, c.fields)
	a.Document = a.written.text()
	var err error
	a.Scenario, err = scenario.Parse(a.Document)
	return a, err
}

func (c *Case) write(config patchwork, fields []field) patchwork {
	var out patchwork
	if c.scenario == nil {
		fields = append([]field{{name: "config", value: data.NewString(config.text())}}, fields...)
		if c.field("version", "").name == "" {
			fields = append([]field{{name: "version", value: data.NewNumber(scenario.Version)}}, fields...)
		}
		writeObject(&out, fields)
		return out
	}
	var root *data.Value
	if len(fields) > 0 {
		root, _ = data.Parse(c.scenario.Text) // reading the scenario reports the error
	}
	if root.Kind() != data.Object {
		out.copy(c.scenario, whole(c.scenario))
		return out
	}
	merged := Case{fields: slices.Clone(fields)}
	merged.offer(fieldsIn(c.scenario, root)...)
	writeObject(&out, merged.fields)
	return out
}

func writeObject(out *patchwork, fields []field) {
	var names []string
	for _, f := range fields {
		if !slices.Contains(names, f.name) {
			names = append(names, f.name)
		}
	}
	out.write("{")
	for i, name := range names {
		writeKey(out, i, name)
		entries := slices.DeleteFunc(slices.Clone(fields), func(f field) bool { return f.name != name })
		if plain := slices.IndexFunc(entries, func(f field) bool { return f.entry == "" }); plain >= 0 {
			writeValue(out, entries[plain])
			continue
		}
		out.write("{")
		for j, f := range entries {
			writeKey(out, j, f.entry)
			writeValue(out, f)
		}
		out.write("}")
	}
	out.write("\n}")
}

func writeKey(out *patchwork, position int, key string) {
	if position > 0 {
		out.write(",")
	}
	out.write("\n" + data.NewString(key).JSON() + ": ")
}

func writeValue(out *patchwork, f field) {
	switch {
	case f.file == nil:
		out.write(f.value.JSON())
	case f.value != nil:
		out.copy(f.file, f.value.Span())
	case f.name == "databases":
		out.write(`{"schema": `)
		out.quote(f.file)
		out.write("}")
	default:
		out.quote(f.file)
	}
}

// Locate returns the file that a place of the scenario lies in, and the span there. The file is nil if it lies in none.
func (a *Assembly) Locate(place *report.Place) (*File, text.Span) {
	if place == nil {
		return nil, text.Span{}
	}
	span := text.Span{Start: place.Start.Offset, End: place.End.Offset}
	if place.Field == "" {
		return a.written.origin(span)
	}
	if place.Field == "config" && a.scenario == nil {
		return a.config.origin(span)
	}
	for _, f := range a.fields {
		if f.value == nil && f.place() == place.Field {
			return f.file, span
		}
	}
	value := a.value(place.Field)
	switch {
	case value.Absent():
		return nil, text.Span{}
	case value.Kind() == data.String:
		return a.written.origin(render.FromJSON("", a.Document, value).Locate(span).Span)
	}
	return a.written.origin(span.Shift(value.Span().Start))
}

func (a *Assembly) value(field string) *data.Value {
	if a.Scenario != nil {
		return a.Scenario.Field(field)
	}
	return scenario.FieldOf(a.Document, field)
}
