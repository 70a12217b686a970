package server

import (
	"strings"

	"github.com/tidwall/gjson"
	"go.lsp.dev/protocol"

	"tooldef/internal/config"
)

// ownSection takes settings that are flat, or nested under the server's name.
func ownSection(settings gjson.Result) gjson.Result {
	if nested := settings.Get(name); nested.Exists() {
		return nested
	}
	return settings
}

func (s *server) didChangeConfiguration(params []byte) (any, error) {
	sent := gjson.GetBytes(params, "settings")
	settings := sent.Get(name)
	isNested := settings.IsObject()
	if !isNested {
		settings = withOwnKeys(sent)
	}
	if sent.IsObject() {
		s.settings.requests++ // a reply that is on its way is now out of date
		s.setEditorSettings(settings)
	}
	if !isNested {
		s.pullEditorSettings()
	}
	return nil, nil
}

// withOwnKeys drops what is meant for other servers, since some editors send all their settings to each.
func withOwnKeys(settings gjson.Result) gjson.Result {
	var members []string
	for key, value := range settings.ForEach {
		if key.Str == saveHookKey || config.IsKey(key.Str) {
			members = append(members, key.Raw+":"+value.Raw)
		}
	}
	return gjson.Parse("{" + strings.Join(members, ",") + "}")
}

// pullEditorSettings asks for the settings. Nothing waits for the reply, which may never come.
func (s *server) pullEditorSettings() {
	if !s.client.can("workspace.configuration") {
		return
	}
	s.settings.requests++
	request := s.settings.requests
	s.client.ask(func() error {
		sections, err := s.client.Configuration(s.client.ctx, &protocol.ConfigurationParams{
			Items: []protocol.ConfigurationItem{{Section: new(name)}},
		})
		s.locked(func() {
			if len(sections) == 0 || request != s.settings.requests {
				return
			}
			if settings := ownSection(gjson.ParseBytes(sections[0])); settings.IsObject() {
				s.setEditorSettings(settings)
				s.documents.publishPending()
			}
		})
		return err
	})
}

func (s *server) setEditorSettings(settings gjson.Result) {
	if changed := s.settings.setEditor(settings); changed {
		s.documents.reconfigureAll()
	}
}

// setEditor lays the editor's settings over the initialization options, key by key.
func (s *settings) setEditor(sent gjson.Result) (changed bool) {
	joined := gjson.Get("["+s.initial.Raw+","+sent.Raw+"]", "@join").Raw
	if joined == s.editor {
		return false
	}
	checkLateSaveHook(s.client, gjson.Get(s.editor, saveHookKey).String(), gjson.Get(joined, saveHookKey).String())
	s.editor = joined
	_, problems := config.ParseEditor(joined, "")
	s.showProblems("the editor's settings", problems)
	return true
}
