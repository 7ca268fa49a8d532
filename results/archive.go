package results

import (
	"archive/zip"
	"errors"
	"io"
	"os"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/hopsolve/hopsolve/physics/fault"
	"github.com/hopsolve/hopsolve/results/filekind"
	"github.com/hopsolve/hopsolve/results/textfile"
)

// Archive is an open .pk3 file, whose entries are found in any letter case. Nothing of it is written to disk.
type Archive struct {
	file    *os.File
	entries map[string]*zip.File
}

// maxArchiveBytes bounds the memory of its list of entries.
const maxArchiveBytes = 1 << 30

func isArchive(path string) bool { return filekind.Of(path) == filekind.Quake3Archive }

// OpenArchive reads its list of entries.
func OpenArchive(name string) (*Archive, error) {
	file, err := textfile.Open(name)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err == nil && info.Size() > maxArchiveBytes {
		err = fault.BadInput("it is larger than the limit of %d MiB", maxArchiveBytes/textfile.MiB)
	}
	var list *zip.Reader
	if err == nil {
		list, err = zip.NewReader(file, info.Size())
	}
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		file.Close()
		return nil, fault.BadInput("cannot read the archive %s: %w", name, err)
	}
	a := &Archive{file, map[string]*zip.File{}}
	for _, entry := range list.File {
		a.entries[entryName(entry.Name)] = entry
	}
	return a, nil
}

func entryName(name string) string { return strings.ToLower(strings.ReplaceAll(name, `\`, "/")) }

// Close closes its file.
func (a *Archive) Close() { a.file.Close() }

// Read unpacks an entry of up to some bytes. The error is os.ErrNotExist if there is none.
func (a *Archive) Read(name string, limit int) ([]byte, error) {
	entry := a.entries[entryName(name)]
	if entry == nil {
		return nil, os.ErrNotExist
	}
	if entry.UncompressedSize64 > uint64(limit) {
		return nil, fault.BadInput("%s unpacks to more than the limit of %d MiB", fault.Quote(entry.Name), limit/textfile.MiB)
	}
	// The reader refuses an entry that is longer than it says.
	var data []byte
	packed, err := entry.Open()
	if err == nil {
		data, err = io.ReadAll(packed)
	}
	if err != nil {
		return nil, fault.BadInput("%s cannot be unpacked: %w", fault.Quote(entry.Name), err)
	}
	return data, nil
}

// Maps lists the names of its maps, as far as a tape's header can hold them. It leaves out the shadows that macOS adds.
func (a *Archive) Maps() (names []string) {
	for entry := range a.entries {
		name, isMap := strings.CutSuffix(path.Base(entry), ".bsp")
		if isMap && path.Dir(entry) == "maps" && name != "" && !strings.HasPrefix(name, "._") && strings.Trim(name, cellPadding) == name && !strings.ContainsFunc(name, unicode.IsControl) {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// MapEntry returns the name of a map's entry in an archive.
func MapEntry(name string) string { return "maps/" + name + ".bsp" }

// readFromArchive returns a map and its name. With no name given, the archive must have only one.
func readFromArchive(named MapFile) (data []byte, name string, err error) {
	a, err := OpenArchive(named.Path)
	if err != nil {
		return nil, "", err
	}
	defer a.Close()
	const mostShown = 20
	switch all := a.Maps(); {
	case all == nil:
		return nil, "", fault.BadInput("%s holds no map: it has no .bsp file in a folder maps", named.Path)
	case named.Entry == "" && len(all) > 1:
		return nil, "", fault.BadInput("%s holds %d maps (%s): name one, as in %[1]s:%[4]s", named.Path, len(all), strings.Join(all[:min(len(all), mostShown)], ", "), all[0])
	case named.Entry == "":
		name = all[0]
	default:
		name, err = fault.Choose("map", strings.TrimSuffix(path.Base(entryName(named.Entry)), ".bsp"), all)
	}
	if err == nil {
		data, err = a.Read(MapEntry(name), maxMapBytes)
	}
	if err != nil {
		return nil, "", fault.BadInput("%s: %w", named.Path, err)
	}
	return data, name, nil
}
