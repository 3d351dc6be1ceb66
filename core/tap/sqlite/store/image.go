package store

import (
	"maps"

	"sqlrehearse/core/schema"
	"sqlrehearse/core/sql/tree"
)

// Image is a copy of a store, from which any number of others can start.
type Image struct {
	pages       []byte
	catalog     *schema.Catalog
	counters    map[string]int64
	sequences   map[string]*tree.Numbering
	valueDoubts map[ColumnID]string
	lastRow     int64
}

// Image copies the store, which must have no open save.
func (s *Store) Image() *Image {
	clear(s.Written)
	return &Image{
		pages: s.Pages(), catalog: s.Catalog, lastRow: s.lastRow, valueDoubts: maps.Clone(s.ValueDoubts),
		counters: maps.Clone(s.Counters), sequences: maps.Clone(s.Sequences),
	}
}

// Restore makes a store that has not been used the same as the one that an image was made of.
func (s *Store) Restore(image *Image) {
	s.SetPages(image.pages)
	s.Catalog, s.lastRow, s.ValueDoubts = image.catalog, image.lastRow, maps.Clone(image.valueDoubts)
	s.Counters, s.Sequences = maps.Clone(image.counters), maps.Clone(image.sequences)
}
