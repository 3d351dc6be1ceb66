package celigo

import (
	"slices"
	"strings"

	"sqlrehearse/core/bulky"
	"sqlrehearse/core/data"
	"sqlrehearse/core/finding"
	"sqlrehearse/core/platform/celigo/jsonpath"
	"sqlrehearse/core/text"
)

var oneToManyError = finding.Define(finding.Rule{
	Name:  "one-to-many",
	Basis: finding.Documented,
	Problem: "`pathToMany` must name a list in each record, and be blank for grouped records. Otherwise the record fails, " +
		"or gives no children and so no statement.",
	Remedy: "Set `pathToMany` to the list's path, such as `items`.",
})

func (doc *document) isOneToMany() bool {
	flag := doc.root.Get("oneToMany")
	return flag.Truthy() && flag.Text() != "false"
}

// splitStage puts the children in the place of their parents.
func (doc *document) splitStage() stage {
	if !doc.isOneToMany() {
		return nil
	}
	return func(ex *execution, pages []*page) {
		if ex.flow != nil {
			ex.checkSpelling(doc.root.Get("pathToMany"), ex.Records, "they give no children")
		}
		for _, p := range pages {
			var all []*item
			for _, it := range p.items {
				records, ok := ex.children(it.record)
				children := newPage(0, records).items
				it.hasFailed = !ok
				p.parents, all = append(p.parents, parent{it, children}), append(all, children...)
			}
			p.items = all
		}
	}
}

// joinStage brings the parents back, with what the responses have added to their children.
func (doc *document) joinStage() stage {
	if bulky.Lean || doc.flow == nil || !doc.isOneToMany() {
		return nil
	}
	path := keysOf(doc.root.Get("pathToMany").Text())
	return func(_ *execution, pages []*page) {
		for _, p := range pages {
			p.items = nil
			for _, it := range p.parents {
				it.adopt(path)
				p.items = append(p.items, it.item)
			}
			p.parents = nil
		}
	}
}

// parent is an item that waits for its children.
type parent struct {
	*item
	children []*item
}

// adopt puts the children back at a path of their parent, which fails if one of them did.
func (it parent) adopt(path data.Path) {
	var records, responses []*data.Value
	for _, child := range it.children {
		record := child.record
		if record.Has(parentKey) {
			record = data.Derived(record.With(data.Path{{Key: parentKey}}, nil), record)
		}
		records = append(records, record)
		if child.response != nil {
			responses = append(responses, child.response)
		}
		it.hasFailed, it.isUnknown = it.hasFailed || child.hasFailed, it.isUnknown || child.isUnknown
	}
	if responses != nil {
		it.record = data.Derived(it.record.With(path, data.NewArray(records...)), it.record)
		it.response = data.NewArray(responses...)
	}
}

const parentKey = "_PARENT"

// keysOf reads a dotted path.
func keysOf(dotted string) data.Path {
	var path data.Path
	for key := range strings.SplitSeq(strings.TrimPrefix(dotted, "$."), ".") {
		if key != "" {
			path = append(path, data.Step{Key: key})
		}
	}
	return path
}

// children reports false if the parent fails.
func (ex *execution) children(parent *data.Value) ([]*data.Value, bool) {
	field := ex.root.Get("pathToMany")
	path, place := field.Text(), finding.InConfig(ex.root.Get("oneToMany").Span())
	if path != "" {
		place = finding.InConfig(field.Span())
	}
	if parent.Kind() == data.Array && path == "" {
		return parent.Items(), true
	}
	if path == "" {
		ex.isRejected = true
		ex.Reject(finding.Finding{
			Rule: oneToManyError, Effect: finding.Fails, Place: place,
			Message: "pathToMany is blank and the record is no group, so Celigo fails it with oneToMany_error.",
		}, parent)
		return nil, false
	}
	list := jsonpath.Parse(path).Read(parent)
	if list.Kind() != data.Array {
		ex.Report(finding.Finding{
			Rule: oneToManyError, Effect: finding.Fragile, Place: place, Cause: list, Absence: true,
			Message: "The record has no list at " + text.Excerpt(path) + ", so it gives no children, and nothing is written for it.",
		})
		return nil, true
	}
	rest := data.Member{Key: parentKey, Value: parent.With(keysOf(path), nil)}
	children := slices.Clone(list.Items())
	for at, child := range children {
		if child.Kind() == data.Object {
			children[at] = data.Derived(data.NewObject(append(child.Members(), rest)...), child)
		}
	}
	return children, true
}
