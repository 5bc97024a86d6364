package source

// Input is what one report is about: some files, and a way to get those that they import.
type Input struct {
	// Name is what the user called the input.
	Name string
	// Roots are the files whose contracts may be judged.
	Roots []*File
	// Unread says why some of a project's own files are not among the roots.
	Unread []*Error
	// Importer finds imported files. Nothing else is ever read.
	Importer Importer
	// CompilerVersion is the exact version, such as "0.8.20", where the input states it.
	CompilerVersion string
	// Contract, where a block explorer names one, is judged whatever inherits from it.
	Contract string
	// Local is true for the user's own files, whose suppression comments count.
	Local bool
}

// Importer resolves import directives.
type Importer interface {
	// Import returns the file that path means in from. One unit is always the same *File.
	// The error says where it looked; the caller adds the directive's place.
	Import(from *File, path string) (*File, error)
}
