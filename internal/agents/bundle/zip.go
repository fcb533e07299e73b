package bundle

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"os"
	"path"
	"slices"
	"strings"
)

// Limits for zips. Only what is read counts as unpacked, so clutter costs nothing.
const (
	maxUnpacked  = 512 << 20 // bytes beyond its own size, from a zip on disk
	maxInnerZip  = 128 << 20 // bytes, of a zip within a zip, and again of what is unpacked from it
	maxZipIndex  = 32 << 20  // bytes, of a zip's list of its files
	maxZipDepth  = 4         // zips within one another
	maxPathParts = 32
	maxNameBytes = 255
)

// openZip calls use with the top of a zip as a folder, and with the paths that it holds more than once.
// Nothing is ever written under a name that the zip chose.
func (it *item) openZip(names CodePage, use func(top *item, duplicates []string) error) error {
	top := &item{parent: it, mode: fs.ModeDir, children: map[string]*item{}}
	var source io.ReaderAt
	if it.disk != "" {
		file, err := os.Open(it.disk)
		if err != nil {
			return err
		}
		defer file.Close()
		source, top.budget = file, &budget{limit: maxUnpacked + it.size}
	} else {
		depth := 0
		for b := it.budget; b != nil; b = b.outer {
			depth++
		}
		if depth == maxZipDepth {
			return fmt.Errorf("it is past the limit of %d zips within one another", maxZipDepth)
		}
		data, err := it.read(maxInnerZip)
		if err != nil {
			return err
		}
		source, top.budget = bytes.NewReader(data), &budget{limit: maxInnerZip, outer: it.budget}
	}
	duplicates, err := top.index(source, it.size, names)
	if err == nil {
		err = use(top, duplicates)
	}
	if limitErr := top.budget.charge(0, 0); limitErr != nil {
		return limitErr
	}
	return err
}

// limitedReaderAt fails once too many bytes have been asked for. It bounds the memory that zip.NewReader
// spends on a zip's list of files.
type limitedReaderAt struct {
	io.ReaderAt
	left int64 // bytes
}

func (r *limitedReaderAt) ReadAt(data []byte, offset int64) (int, error) {
	r.left -= int64(len(data))
	if r.left < 0 {
		return 0, fmt.Errorf("its list of files is past the limit of %d MiB", maxZipIndex>>20)
	}
	return r.ReaderAt.ReadAt(data, offset)
}

// index fills a folder from a zip's list of files.
func (it *item) index(source io.ReaderAt, size int64, names CodePage) (duplicates []string, err error) {
	limited := &limitedReaderAt{source, maxZipIndex}
	archive, err := zip.NewReader(limited, size)
	if errors.Is(err, zip.ErrFormat) {
		return nil, errors.New("it is damaged, or is no zip despite its name")
	} else if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, err
	}
	limited.left = math.MaxInt64
	if err := it.budget.charge(len(archive.File), 0); err != nil {
		return nil, err
	}
	for _, file := range archive.File {
		parts, err := pathOf(file, names)
		if err != nil {
			return nil, err
		}
		if len(parts) == 0 || !file.Mode().IsRegular() {
			continue
		}
		replaced, err := it.insert(parts, &item{mode: file.Mode(), size: sizeOf(file.UncompressedSize64), zipped: file})
		if err != nil {
			return nil, err
		}
		if replaced {
			duplicates = append(duplicates, path.Join(parts...))
		}
	}
	return duplicates, nil
}

// insert puts a file below a folder, in place of any with its path.
func (it *item) insert(parts []string, file *item) (replaced bool, err error) {
	name, last := parts[0], len(parts) == 1
	child := it.children[name]
	switch {
	case child != nil && child.mode.IsDir() == last:
		return false, fmt.Errorf("it holds %q both as a file and as a folder", name)
	case last:
		file.name, file.parent, file.budget = name, it, it.budget
		it.children[name] = file
		return child != nil, nil
	case child == nil:
		if err := it.budget.charge(1, 0); err != nil {
			return false, err
		}
		child = &item{name: name, parent: it, mode: fs.ModeDir, budget: it.budget, children: map[string]*item{}}
		it.children[name] = child
	}
	return child.insert(parts[1:], file)
}

// sizeOf keeps a size that a zip claims from overflowing a sum.
func sizeOf(claimed uint64) int64 { return int64(min(claimed, 1<<40)) }

// pathOf splits a zipped file's path into names, at slashes or at the backslashes that Windows may write.
// It gives none for a folder or for clutter, and an error for a path that leaves the zip's folder.
func pathOf(file *zip.File, names CodePage) ([]string, error) {
	name := strings.ReplaceAll(normalizeName(names.decode(nameOf(file))), `\`, "/")
	if strings.HasSuffix(name, "/") {
		return nil, nil
	}
	name = path.Clean(name)
	if !fs.ValidPath(name) || strings.ContainsRune(name, 0) {
		return nil, fmt.Errorf("%.200q is no path inside the zip's own folder", file.Name)
	}
	if slices.ContainsFunc(strings.Split(name, "/"), isClutter) {
		return nil, nil
	}
	return splitPath(name)
}

// splitPath refuses a path that a file system might.
func splitPath(name string) ([]string, error) {
	parts := strings.Split(name, "/")
	tooLong := func(part string) bool { return len(part) > maxNameBytes }
	if len(parts) > maxPathParts || slices.ContainsFunc(parts, tooLong) {
		return nil, fmt.Errorf("%.60q is past the limit of %d names of %d bytes in a path", name, maxPathParts, maxNameBytes)
	}
	return parts, nil
}

// nameOf prefers Info-ZIP's Unicode Path field, which archivers add to a name in a local code page:
// a version, the checksum of that name, and the name in UTF-8.
func nameOf(file *zip.File) string {
	const unicodePath = 0x7075
	for extra := file.Extra; len(extra) >= 4; {
		tag, end := binary.LittleEndian.Uint16(extra), min(len(extra), 4+int(binary.LittleEndian.Uint16(extra[2:])))
		if field := extra[4:end]; tag == unicodePath && len(field) > 5 && field[0] == 1 &&
			binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(file.Name)) {
			return string(field[5:])
		}
		extra = extra[end:]
	}
	return file.Name
}

func unzip(file *zip.File) ([]byte, error) {
	if file.Flags&1 != 0 {
		return nil, errors.New("it needs a password")
	}
	source, err := file.Open()
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, fmt.Errorf("it is packed by method %d; zip it again with the usual one, deflate", file.Method)
	} else if err != nil {
		return nil, err
	}
	defer source.Close()
	data := make([]byte, file.UncompressedSize64)
	_, err = io.ReadFull(source, data)
	if err == nil {
		_, err = io.Copy(io.Discard, source) // this fails on a wrong checksum, and on a file longer than it claims
	}
	return data, err
}
