package main

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// writeWheels packs the program for each platform as a script, which pip puts on the environment's PATH.
func (r release) writeWheels(platforms []platform) error {
	version, err := pythonVersion(r.version)
	if err != nil {
		return err
	}
	name := "tooldef-" + version
	for _, p := range platforms {
		program, notices, err := r.build(p)
		if err != nil {
			return err
		}
		files := slices.Concat(
			inFolder(name+".data/scripts", program),
			inFolder(name+".dist-info", metadataFile(version), wheelFile(p), notices),
		)
		files = append(files, recordFile(name+".dist-info/RECORD", files))
		if err := r.writePackage(name+"-py3-none-"+p.wheelTags+".whl", packZip, files); err != nil {
			return err
		}
	}
	return nil
}

// pythonVersion spells a version as PEP 440 does: 1.2.3-rc.1 is 1.2.3rc1.
func pythonVersion(version string) (string, error) {
	number, prerelease, isPrerelease := strings.Cut(version, "-")
	if isPrerelease && !regexp.MustCompile(`^(alpha|beta|rc)\.?\d+$`).MatchString(prerelease) {
		return "", fmt.Errorf("a wheel cannot have the version %s: a pre-release must be like -alpha.1, -beta.1 or -rc.1", version)
	}
	return number + strings.NewReplacer("alpha", "a", "beta", "b", ".", "").Replace(prerelease), nil
}

func metadataFile(version string) file {
	content := fmt.Appendf(nil, "Metadata-Version: 2.1\nName: tooldef\nVersion: %s\nSummary: %s\n", version, summary)
	return file{name: "METADATA", content: content}
}

func wheelFile(p platform) file {
	content := []byte("Wheel-Version: 1.0\nGenerator: tooldef\nRoot-Is-Purelib: false\n")
	for tag := range strings.SplitSeq(p.wheelTags, ".") {
		content = fmt.Appendf(content, "Tag: py3-none-%s\n", tag)
	}
	return file{name: "WHEEL", content: content}
}

// recordFile lists each file with its hash and size, and itself with neither.
func recordFile(name string, files []file) file {
	var content []byte
	for _, f := range files {
		hash := sha256.Sum256(f.content)
		content = fmt.Appendf(content, "%s,sha256=%s,%d\n", f.name, base64.RawURLEncoding.EncodeToString(hash[:]), len(f.content))
	}
	return file{name: name, content: fmt.Appendf(content, "%s,,\n", name)}
}
