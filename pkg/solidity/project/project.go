// Package project turns what a user gives into a [source.Input]: a file, a project folder, an
// archive of one, or one of the JSON forms in which compilers and block explorers hold sources.
//
// Only [Open] and the inputs that it returns read the disk. Every error is a *[source.Error].
package project

import (
	"bytes"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"symexplainer/pkg/solidity/source"
)

// Open reads a Solidity file, a project folder, or a file in any form that [FromBytes] takes.
func Open(name string) (*source.Input, error) {
	info, err := os.Stat(name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	disk, at, err := newDiskTree(name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	if info.IsDir() {
		input, err := newWorkspace(disk, at).folder(name)
		if err != nil {
			return nil, err
		}
		input.Local = true
		return input, nil
	}

	data, err := readFile(name, name, MaxDocumentBytes)
	if err != nil {
		return nil, err
	}
	var input *source.Input
	if unpack := unpacker(data); unpack != nil {
		input, err = unpack(name, data)
	} else {
		input, err = newWorkspace(disk, path.Dir(at)).file(name, at, string(data))
	}
	if err != nil {
		return nil, err
	}
	// A block explorer's answer is a stranger's source, wherever it was saved.
	input.Local = input.Contract == ""
	return input, nil
}

// FromReader is [FromBytes] for a stream.
func FromReader(name string, reader io.Reader) (*source.Input, error) {
	data, err := readAll(name, reader, 0, MaxDocumentBytes)
	if err != nil {
		return nil, err
	}
	return FromBytes(name, data)
}

// FromBytes takes Solidity text, solc's standard JSON, a build-info file, any of Etherscan's
// forms, or a project as a zip, tar or tar.gz archive. Solidity text becomes a file called name.
func FromBytes(name string, data []byte) (*source.Input, error) {
	if len(data) > MaxDocumentBytes {
		return nil, tooLarge(name, MaxDocumentBytes)
	}
	if unpack := unpacker(data); unpack != nil {
		return unpack(name, data)
	}
	return FromSources(name, map[string]string{name: string(data)}, nil)
}

// unpacker returns the reader for data's form, or nil for Solidity text.
func unpacker(data []byte) func(name string, data []byte) (*source.Input, error) {
	const tarMagic, tarMagicOffset = "ustar\x00", 257
	const gnuTarMagic = "ustar  \x00"
	tarHeader := data[min(len(data), tarMagicOffset):]
	switch {
	case bytes.HasPrefix(data, []byte("PK\x03\x04")), bytes.HasPrefix(data, []byte("PK\x05\x06")):
		return fromZip
	case bytes.HasPrefix(data, []byte("\x1f\x8b")):
		return fromGzip
	case bytes.HasPrefix(tarHeader, []byte(tarMagic)), bytes.HasPrefix(tarHeader, []byte(gnuTarMagic)):
		return func(name string, data []byte) (*source.Input, error) { return fromTar(name, bytes.NewReader(data)) }
	case bytes.HasPrefix(trimPadding(data), []byte("{")):
		return fromJSON
	}
	return nil
}

func trimPadding(data []byte) []byte {
	return bytes.TrimSpace(bytes.TrimPrefix(data, []byte(source.ByteOrderMark)))
}

// Include makes a contract that the user asks for by name judgeable, even where it lies among a
// project's tests, scripts or mocks, which are otherwise not read.
func Include(input *source.Input, contract string) {
	if w, ok := input.Importer.(*workspace); ok && contract != "" {
		input.Roots = append(input.Roots, w.declaring(contract)...)
	}
}

// Exclude makes the roots whose paths match play no part of their own. They can still be imported.
func Exclude(input *source.Input, matches func(path string) bool) {
	input.Roots = slices.DeleteFunc(input.Roots, func(file *source.File) bool {
		if !matches(file.Path) {
			return false
		}
		file.Role = source.Support
		return true
	})
	input.Unread = slices.DeleteFunc(input.Unread, func(failure *source.Error) bool {
		return failure.Span.File != nil && matches(failure.Span.File.Path)
	})
}

// within returns name relative to dir, if it lies below it.
func within(dir, name string) (relative string, ok bool) {
	return strings.CutPrefix(name, strings.TrimSuffix(dir, "/")+"/")
}

// relativeTo is name as seen from dir. Both are absolute.
func relativeTo(dir, name string) string {
	relative, err := filepath.Rel(dir, name)
	if err != nil {
		return name
	}
	return filepath.ToSlash(relative)
}
