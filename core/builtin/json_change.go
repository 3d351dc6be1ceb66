package builtin

import (
	"slices"
	"strconv"
	"strings"

	"sqlrehearse/core/data"
	"sqlrehearse/core/fault"
	"sqlrehearse/core/plan"
	"sqlrehearse/core/types"
	"sqlrehearse/core/value"
)

// withMember sets a key, which keeps its place if it has one.
func withMember(object *data.Value, key string, part *data.Value) *data.Value {
	return data.NewObject(append(object.Members(), data.Member{Key: key, Value: part})...)
}

func withoutMembers(object *data.Value, isDropped func(data.Member) bool) *data.Value {
	return data.NewObject(slices.DeleteFunc(object.Members(), isDropped)...)
}

// spliced replaces some items of an array.
func spliced(array *data.Value, from, count int, parts ...*data.Value) *data.Value {
	return data.NewArray(slices.Replace(slices.Clone(array.Items()), from, from+count, parts...)...)
}

// jsonEdit is a change at the end of a path.
type jsonEdit struct {
	part *data.Value // nil to remove what is there
	// replaces and creates tell whether it acts where there is a part, and where there is none.
	replaces, creates bool
	// inserts moves an array's items on, from the position or from after it.
	inserts, isAfter bool
}

// in makes the change to the container that the path's last step reads.
func (e jsonEdit) in(container *data.Value, step jsonStep) *data.Value {
	if step.isKey {
		switch exists := container.Has(step.key); {
		case exists && e.part == nil:
			return withoutMembers(container, func(m data.Member) bool { return m.Key == step.key })
		case exists && e.replaces, !exists && e.creates:
			return withMember(container, step.key, e.part)
		}
		return container
	}
	at, size := step.within(container), len(container.Items())
	switch exists := at >= 0 && at < size; {
	case exists && e.part == nil:
		return spliced(container, at, 1)
	case exists && e.inserts && e.isAfter:
		return spliced(container, at+1, 0, e.part)
	case exists && e.inserts:
		return spliced(container, at, 0, e.part)
	case exists && e.replaces:
		return spliced(container, at, 1, e.part)
	case !exists && e.creates:
		return spliced(container, min(max(at, 0), size), 0, e.part)
	}
	return container
}

// along makes the change at the end of some steps. Nothing changes if one before the last leads nowhere.
func (e jsonEdit) along(node *data.Value, steps []jsonStep) *data.Value {
	if len(steps) == 0 {
		return node
	}
	step := steps[0]
	if !isContainer(node) || step.isKey != (node.Kind() == data.Object) {
		return node
	}
	if len(steps) == 1 {
		return e.in(node, step)
	}
	child := step.of(node)
	if child.Kind() == data.Undefined {
		return node
	}
	return jsonEdit{part: e.along(child, steps[1:]), replaces: true}.in(node, step)
}

func (step jsonStep) of(node *data.Value) *data.Value {
	if step.isKey {
		return node.Get(step.key)
	}
	return node.At(step.within(node))
}

// stepsOfKeys reads PostgreSQL's path, where a text is a position if it meets an array. It also returns the part there.
func stepsOfKeys(node *data.Value, keys value.Value) ([]jsonStep, *data.Value) {
	if !isContainer(node) {
		panic(fault.Reject("cannot set path in scalar"))
	}
	var steps []jsonStep
	for i, key := range keys.Items() {
		position, err := strconv.ParseInt(strings.TrimLeft(key.Text, " "), 10, 32)
		switch {
		case key.IsNull() && node.Kind() != data.Undefined:
			panic(fault.Reject("path element at position %d is null", i+1))
		case node.Kind() == data.Array && err != nil:
			panic(fault.Reject("path element at position %d is not an integer: %q", i+1, key.Text))
		}
		steps = append(steps, jsonStep{isKey: node.Kind() != data.Array, key: key.Text, position: int(position)})
		node = steps[i].of(node)
	}
	return steps, node
}

func bindOnKeys(c *Call) *plan.Expr {
	c.Args[0], c.Args[1] = c.asNamedDocument(c.Args[0]), c.Coerce(c.Args[1], textArray)
	c.Args[2] = c.asNamedDocument(c.Args[2])
	return c.plain()
}

var _ = define(&Function{
	Names:     Names{"JSONB_SET": postgres},
	Signature: "(document json, keys any, replacement json [, create_if_missing boolean]) json",
	Bind:      bindOnKeys,
	Eval:      setByKeys,
})

func setByKeys(c *Context, v []value.Value) value.Value {
	node := v[0].Node()
	edit := jsonEdit{part: v[2].Node(), replaces: true, creates: optional(v, 3, value.Bool(true)).IsTrue()}
	if isContainer(node) && len(node.Items()) == 0 && !edit.creates {
		return v[0]
	}
	steps, _ := stepsOfKeys(node, v[1])
	return c.Document(edit.along(node, steps))
}

var _ = define(&Function{
	Names:     Names{"JSONB_SET_LAX": postgres},
	Signature: "(document json, keys any, replacement json [, create_if_missing boolean, null_value_treatment text]) json",
	TakesNull: true,
	Bind:      bindOnKeys,
	Eval: func(c *Context, v []value.Value) value.Value {
		creates, treatment := optional(v, 3, value.Bool(true)), optional(v, 4, value.Text("use_json_null"))
		switch {
		case hasNull(v[:2]) || creates.IsNull():
			return value.Null
		case !v[2].IsNull() && !treatment.IsNull():
			return setByKeys(c, v)
		case treatment.Text == "use_json_null":
			return setByKeys(c, []value.Value{v[0], v[1], value.RawJSON("null"), creates})
		case treatment.Text == "delete_key":
			return removeByKeys(c, v)
		case treatment.Text == "return_target":
			return v[0]
		}
		panic(fault.Reject("JSON value must not be null"))
	},
})

var _ = define(&Function{
	Names:     Names{"JSONB_INSERT": postgres},
	Signature: "(document json, keys any, new json [, insert_after boolean]) json",
	Bind:      bindOnKeys,
	Eval: func(c *Context, v []value.Value) value.Value {
		node := v[0].Node()
		steps, present := stepsOfKeys(node, v[1])
		if len(steps) > 0 && steps[len(steps)-1].isKey && present.Kind() != data.Undefined {
			panic(fault.Reject("cannot replace existing key"))
		}
		edit := jsonEdit{part: v[2].Node(), creates: true, inserts: true, isAfter: optional(v, 3, value.Null).IsTrue()}
		return c.Document(edit.along(node, steps))
	},
})

var _ = define(&Function{
	Names:     Names{"#-": postgres},
	Kind:      Operator,
	Signature: "(document any, keys any) json",
	Bind: func(c *Call) *plan.Expr {
		c.giveUpIf(!isBinaryJSON(c.Args[0]))
		return c.apply(c.function, value.JSONType, c.Args[0], c.Coerce(c.Args[1], textArray))
	},
	Eval: removeByKeys,
})

func removeByKeys(c *Context, v []value.Value) value.Value {
	node := v[0].Node()
	if !isContainer(node) {
		panic(fault.Reject("cannot delete path in scalar"))
	}
	if len(node.Items()) == 0 {
		return v[0]
	}
	steps, _ := stepsOfKeys(node, v[1])
	return c.Document(jsonEdit{}.along(node, steps))
}

// onDocument builds an arithmetic operator whose left side is a document.
func (c *Call) onDocument() *plan.Expr {
	c.giveUpIf(c.Name != "-" || !c.Follows(postgres) || !isBinaryJSON(c.Args[0]))
	switch removed := c.Args[1]; {
	case removed.Type.Kind == types.Array:
		return c.apply(withoutKeys, value.JSONType, c.Args[0], c.Coerce(removed, textArray))
	case removed.Type.Kind == types.Integer && removed.Type.Bits < 64:
		return c.apply(withoutPosition, value.JSONType, c.Args...)
	case removed.Type.Kind == types.Text:
		return c.apply(withoutKeys, value.JSONType, c.Args[0], c.AsText(removed))
	}
	panic(c.notEmulated())
}

// withoutKeys also takes the strings that equal a key out of an array.
var withoutKeys = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	node, keys := v[0].Node(), v[1:]
	if v[1].Kind == types.Array {
		keys = v[1].Items()
	}
	isKey := func(name string) bool {
		return slices.ContainsFunc(keys, func(key value.Value) bool { return !key.IsNull() && key.Text == name })
	}
	switch node.Kind() {
	case data.Object:
		return c.Document(withoutMembers(node, func(m data.Member) bool { return isKey(m.Key) }))
	case data.Array:
		isDropped := func(item *data.Value) bool { return item.Kind() == data.String && isKey(item.Text()) }
		return c.Document(data.NewArray(slices.DeleteFunc(slices.Clone(node.Items()), isDropped)...))
	}
	panic(fault.Reject("cannot delete from scalar"))
}}

var withoutPosition = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	node := v[0].Node()
	if node.Kind() != data.Array {
		panic(fault.Reject("cannot delete from a scalar or an object using integer index"))
	}
	return c.Document(jsonEdit{}.in(node, jsonStep{position: int(v[1].Int)}))
}}

// mergeDocuments joins two objects, of which the second wins. Anything else is joined as lists.
var mergeDocuments = &Function{Eval: func(c *Context, v []value.Value) value.Value {
	first, second := v[0].Node(), v[1].Node()
	if first.Kind() == data.Object && second.Kind() == data.Object {
		return c.Document(data.NewObject(append(first.Members(), second.Members()...)...))
	}
	return c.Document(data.NewArray(slices.Concat(asItems(first), asItems(second))...))
}}

var _ = define(&Function{
	Names:     Names{"JSON_STRIP_NULLS": postgres, "JSONB_STRIP_NULLS": postgres},
	Signature: "(document json) json",
	Bind:      func(c *Call) *plan.Expr { return c.apply(c.function, c.builtType(), c.asNamedDocument(c.Args[0])) },
	Eval: func(c *Context, v []value.Value) value.Value {
		c.giveUpIf(c.Args[0].Type.KeepsText && repeatsKey(v[0].Text, v[0].Node()))
		written, _ := withoutNulls(v[0].Node()).MarshalJSON()
		return c.built(string(written))
	},
})

func withoutNulls(node *data.Value) *data.Value {
	switch node.Kind() {
	case data.Array:
		return data.NewArray(mapped(node.Items(), withoutNulls)...)
	case data.Object:
		kept := withoutMembers(node, func(m data.Member) bool { return m.Value.Absent() }).Members()
		return data.NewObject(mapped(kept, func(m data.Member) data.Member {
			return data.Member{Key: m.Key, Value: withoutNulls(m.Value)}
		})...)
	}
	return node
}
