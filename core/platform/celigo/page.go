package celigo

import (
	"slices"

	"sqlrehearse/core/data"
	"sqlrehearse/core/platform/generate"
)

// page is the records that Celigo moves from step to step together.
type page struct {
	index int
	items []*item
	// parents are the items that a one-to-many step has put aside for their children.
	parents []parent

	hasFailed  bool // as a whole
	endsPaging bool // no later page is exported
	isPartial  bool // the run aborted while it was being filled
}

// item is a record on its way through one step.
type item struct {
	record   *data.Value // what the next step gets: as it came in, plus what the response adds
	input    *data.Value // what the step acts on: the record, or what preMap made of it
	mapped   *data.Value // what an import writes
	response *data.Value // the envelope; nil until the step has answered

	row   *data.Value     // of an export, before its transform
	cells []generate.Cell // of a bulk import

	isLeftOut bool // of the step's remaining work
	hasFailed bool
	isUnknown bool // what becomes of it, so it is not handed on
}

func newItem(record *data.Value) *item { return &item{record: record, input: record, mapped: record} }

// skip takes the record past the rest of the step.
func (it *item) skip() { it.isLeftOut = true }

// fail stops the record, unless the flow proceeds on failure.
func (it *item) fail() { it.isLeftOut, it.hasFailed = true, true }

// active returns the items that the step still works on.
func (p *page) active() []*item {
	return slices.DeleteFunc(slices.Clone(p.items), func(it *item) bool { return it.isLeftOut })
}

// answered returns the items that have a response.
func (p *page) answered() []*item {
	return slices.DeleteFunc(slices.Clone(p.items), func(it *item) bool { return it.response == nil })
}

func newPage(index int, records []*data.Value) *page {
	p := &page{index: index, items: make([]*item, len(records))}
	items := make([]item, len(records))
	for at, record := range records {
		items[at] = *newItem(record)
		p.items[at] = &items[at]
	}
	return p
}

// arrivingPages returns the pages that enter the step: as the step before handed them on, or else cut to size.
func (ex *execution) arrivingPages() []*page {
	var pages []*page
	records, size := ex.Reached(), ex.pageSize()
	for len(records) > 0 {
		length := min(size, len(records))
		if ex.Batches != nil {
			length = ex.Batches[len(pages)]
		}
		pages, records = append(pages, newPage(len(pages), records[:length])), records[length:]
	}
	if last := len(pages) - 1; last >= 0 && ex.Aborted {
		pages[last].isPartial = len(pages[last].items) < size
	}
	return pages
}

func activeIn(pages []*page) []*item {
	active := make([][]*item, len(pages))
	for i, p := range pages {
		active[i] = p.active()
	}
	return slices.Concat(active...)
}

func recordsOf(items []*item) []*data.Value {
	return valuesOf(items, func(it *item) *data.Value { return it.record })
}

func inputsOf(items []*item) []*data.Value {
	return valuesOf(items, func(it *item) *data.Value { return it.input })
}

func mappedOf(items []*item) []*data.Value {
	return valuesOf(items, func(it *item) *data.Value { return it.mapped })
}

func valuesOf(items []*item, pick func(*item) *data.Value) []*data.Value {
	values := make([]*data.Value, len(items))
	for at, it := range items {
		values[at] = pick(it)
	}
	return values
}
