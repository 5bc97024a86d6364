package project

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"path"
	"strings"

	"symexplainer/pkg/solidity/source"
)

// unpacked gathers the files of an archive that matter to a scan. Nothing is written to the disk.
type unpacked struct {
	name  string
	tree  *memoryTree
	spent budget
}

func newUnpacked(name string) *unpacked { return &unpacked{name: name, tree: newMemoryTree()} }

func (u *unpacked) add(entry string, size int64, open func() (io.ReadCloser, error)) error {
	const longestPath, deepestPath = 1024, 64
	at := path.Clean("/" + strings.ReplaceAll(entry, `\`, "/"))
	if !isSolidity(at) && !isMarker(path.Base(at)) || strings.HasPrefix(at, "/__MACOSX/") {
		return nil
	}
	if len(at) > longestPath || strings.Count(at, "/") > deepestPath {
		return failure(source.Limit, "%s has a path of more than %d bytes or %d folders, the limit", u.name, longestPath, deepestPath)
	}
	if err := u.spent.spend(at[1:], int(min(size, MaxSourceBytes+1))); err != nil {
		return err
	}
	content, err := open()
	if err != nil {
		return unreadable(u.name, err)
	}
	defer content.Close()
	data, err := readAll(at[1:], content, size, MaxSourceBytes)
	if err != nil {
		return err
	}
	u.tree.add(at, string(data))
	if u.tree.size() > MaxEntries {
		return tooManyEntries(u.name)
	}
	return nil
}

func (u *unpacked) input() (*source.Input, error) {
	// Archives of a repository hold it in one folder, which is no part of its paths.
	if top := u.tree.list("/"); len(top) == 1 && top[0].isDir && hasMarker(u.tree, "/"+top[0].name) {
		u.tree.top = "/" + top[0].name
	}
	return newWorkspace(u.tree, u.tree.top).folder(u.name)
}

func fromZip(name string, data []byte) (*source.Input, error) {
	// The reader holds the whole directory in memory, so count its records first.
	if bytes.Count(data, []byte("PK\x01\x02")) > MaxEntries {
		return nil, tooManyEntries(name)
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, unreadable(name, err)
	}
	files := newUnpacked(name)
	for _, file := range archive.File {
		if !file.Mode().IsRegular() {
			continue
		}
		size := int64(min(file.UncompressedSize64, MaxUnpackedBytes))
		if err := files.add(file.Name, size, file.Open); err != nil {
			return nil, err
		}
	}
	return files.input()
}

func fromGzip(name string, data []byte) (*source.Input, error) {
	stream, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, unreadable(name, err)
	}
	return fromTar(name, stream)
}

func fromTar(name string, stream io.Reader) (*source.Input, error) {
	limited := &io.LimitedReader{R: stream, N: MaxUnpackedBytes}
	archive := tar.NewReader(limited)
	content := func() (io.ReadCloser, error) { return io.NopCloser(archive), nil }
	files := newUnpacked(name)
	for range MaxEntries + 1 {
		header, err := archive.Next()
		switch {
		case limited.N == 0, header != nil && header.Size > limited.N:
			return nil, failure(source.Limit, "%s unpacks to more than %d MiB, the limit", name, MaxUnpackedBytes>>20)
		case errors.Is(err, io.EOF):
			return files.input()
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return nil, unreadable(name, err)
		case header.Typeflag == tar.TypeReg:
			if err := files.add(header.Name, header.Size, content); err != nil {
				return nil, err
			}
		}
	}
	return nil, tooManyEntries(name)
}
