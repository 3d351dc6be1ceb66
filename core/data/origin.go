package data

import (
	"slices"
	"strconv"
	"strings"
)

// The roots of the user's data. They are named after the scenario's fields.
const (
	Records   = "records"
	Variables = "variables"
)

// root stands for one of those names in a value, which is kept small because there may be millions.
type root uint8

const (
	noRoot root = iota
	recordsRoot
	variablesRoot
)

var roots = map[string]root{Records: recordsRoot, Variables: variablesRoot}

// Step is one level of a path: an object's key or, if IsIndex, an array's index.
type Step struct {
	Key     string
	Index   int
	IsIndex bool
}

// Path leads from a value to one inside it.
type Path []Step

// String writes the path as people do: address.lines[0].
func (path Path) String() string {
	var out strings.Builder
	for i, step := range path {
		switch {
		case step.IsIndex:
			out.WriteString("[" + strconv.Itoa(step.Index) + "]")
		case i > 0:
			out.WriteString("." + step.Key)
		default:
			out.WriteString(step.Key)
		}
	}
	return out.String()
}

// Origin says where in the user's data a value comes from.
type Origin struct {
	Root   string // Records or Variables; "" for a value that was computed or written in the template
	Record int    // the record's index, when Root is Records
	Path   Path   // from the record, or from the variables
	// Step is the ID of the step that the record was given to or read by. It is empty for the scenario's own records.
	Step string
}

// Origin returns where the value comes from or, for a missing field, where it would be.
func (v *Value) Origin() Origin {
	var path Path
	for ; v != nil && v.parent != nil; v = v.parent {
		isIndex := v.parent.kind == Array && v.kind != Undefined
		if isIndex {
			path = append(path, Step{Index: int(v.index), IsIndex: true})
		} else {
			path = append(path, Step{Key: v.key()})
		}
	}
	slices.Reverse(path)
	switch {
	case v != nil && v.root == variablesRoot:
		return Origin{Root: Variables, Path: path}
	case v != nil && v.root == recordsRoot && len(path) > 0:
		return Origin{Root: Records, Record: path[0].Index, Path: path[1:], Step: v.text}
	}
	return Origin{}
}

// Rooted returns a deep copy of the value in which everything has its origin under the named root.
func Rooted(name string, v *Value) *Value {
	whole := v.adopted(nil, 0)
	whole.root = roots[name]
	return whole
}

// RecordsAt returns deep copies of records that come into a flow at a step, and not at its source.
func RecordsAt(step string, records []*Value) []*Value {
	whole := Rooted(Records, NewArray(records...))
	whole.text = step
	return whole.Items()
}

func (v *Value) isRooted() bool {
	for v.parent != nil {
		v = v.parent
	}
	return v.root != noRoot
}

// Root is Rooted without the copy, for a value that has just been read and that nothing else holds.
func Root(name string, v *Value) *Value {
	v.root = roots[name]
	v.claimItems()
	return v
}

func (v *Value) claimItems() {
	for i, item := range v.Items() {
		item.parent, item.index = v, int32(i)
		item.claimItems()
	}
}

func (v *Value) adopted(parent *Value, index int) *Value {
	own := &Value{}
	if v != nil {
		*own = *v
	}
	own.parent, own.root, own.index = parent, noRoot, int32(index)
	if own.derivation != nil {
		own.derivation = &derivation{typeName: own.derivation.typeName, use: own.derivation.use}
	}
	if own.nested == nil {
		return own
	}
	own.nested = &nested{naming: v.nested.naming, items: make([]*Value, len(v.nested.items))}
	for i, item := range v.nested.items {
		own.nested.items[i] = item.adopted(own, i)
	}
	return own
}

// Follow returns the value at the end of the path, or undefined.
func (v *Value) Follow(path Path) *Value {
	for _, step := range path {
		if step.IsIndex {
			v = v.At(step.Index)
		} else {
			v = v.Get(step.Key)
		}
	}
	return v
}

// With returns a value like v that holds replacement at the path. An undefined replacement removes the field.
func (v *Value) With(path Path, replacement *Value) *Value {
	if len(path) == 0 {
		return replacement
	}
	step := path[0]
	inner := v.Follow(path[:1]).With(path[1:], replacement)
	if step.IsIndex {
		items := slices.Clone(v.Items())
		if step.Index < len(items) {
			items[step.Index] = inner
		} else {
			items = append(items, inner)
		}
		return NewArray(slices.DeleteFunc(items, func(item *Value) bool { return item.Kind() == Undefined })...)
	}
	members := append(v.Members(), Member{step.Key, inner})
	if inner.Kind() == Undefined {
		members = slices.DeleteFunc(members, func(member Member) bool { return member.Key == step.Key })
	}
	return NewObject(members...)
}

// Members returns a new list of an object's keys with their values.
func (v *Value) Members() []Member {
	members := make([]Member, len(v.Keys()))
	for i, key := range v.Keys() {
		members[i] = Member{key, v.nested.items[i]}
	}
	return members
}

// Record returns the record that the value is part of or was derived from, or nil.
func (v *Value) Record() *Value {
	for ; v != nil && v.parent != nil; v = v.parent {
		if v.parent.parent == nil && v.parent.root == recordsRoot {
			return v
		}
	}
	if v == nil || v.derivation == nil {
		return nil
	}
	for _, source := range v.derivation.sources {
		if record := source.Record(); record != nil {
			return record
		}
	}
	return nil
}

// Holder returns the value that a field was asked of, and the field's key.
func (v *Value) Holder() (holder *Value, key string) {
	if v == nil || v.parent == nil {
		return nil, ""
	}
	return v.parent, v.key()
}

// key is that under which the parent holds the value, or would. An array's item has none.
func (v *Value) key() string {
	switch {
	case v.index == missing:
		return v.text
	case v.parent.kind == Object:
		return v.parent.nested.keys[v.index]
	}
	return ""
}
