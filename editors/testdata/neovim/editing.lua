-- Runs with the shipped config and nothing turned on.
local nvim = require('driver')
local faulty = nvim.disk('plain.json')

nvim.step('the squiggle is exact after an emoji', function()
  nvim.open('emoji.tools.json')
  local d = nvim.expect('emoji.tools.json', 'unknown-type')
  nvim.equal(vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {}), { '"int"' })
  nvim.equal(vim.bo.filetype, 'json')
end)

nvim.step('saving changes nothing', function()
  vim.cmd('silent write')
  nvim.equal(nvim.disk('emoji.tools.json'), faulty)
end)

nvim.step('a quick-fix applies after an emoji', function()
  nvim.quick_fix('unknown-type', 'Change the type to integer')
  nvim.equal(nvim.text(), (faulty:gsub('"int"', '"integer"')))
end)

nvim.step('an unopened file has findings, and follows the disk', function()
  nvim.expect('unopened.tools.json', 'unknown-type')
  os.remove('deep/unopened.tools.json')
  nvim.expect_gone('unopened.tools.json', 'unknown-type')
end)

nvim.step('an included file is served', function()
  nvim.open('claude-tools.json')
  nvim.quick_fix('unknown-type', 'Change the type to integer')
end)

nvim.step('JSON with no tool gets nothing from tooldef', function()
  nvim.open('twice.json')
  local everywhere = { start = { line = 0, character = 0 }, ['end'] = { line = 1, character = 0 } }
  nvim.equal(nvim.ask('textDocument/codeAction', { range = everywhere, context = { diagnostics = {} } }) or {}, {})
  nvim.equal(nvim.finding('twice.json', 'duplicate-key'), nil)
end)

nvim.step('the JSON server still checks tool files', function()
  nvim.open('twice.tools.json')
  nvim.expect('twice.tools.json', 'duplicate-key')
  nvim.wait_for("the JSON server's finding", function()
    return #nvim.findings('twice.tools.json', function(d)
      return d.source ~= 'tooldef'
    end) > 0
  end)
end)

nvim.step('Remove additionalProperties', function()
  nvim.open('weather.tools.json')
  nvim.quick_fix('portable-additional-properties', 'Remove additionalProperties')
  assert(nvim.has('"required": ["city"]\n    }\n'), nvim.text())
end)

nvim.step('Add description', function()
  nvim.quick_fix('missing-description', 'Add description')
  assert(nvim.has('"get_weather",\n    "description": "TODO: describe this",\n    "input_schema"'), nvim.text())
  nvim.expect('weather.tools.json', 'placeholder-description')
end)

nvim.step('Turn off this rule takes effect at once', function()
  nvim.quick_fix('placeholder-description', 'Turn off')
  nvim.equal(vim.json.decode(nvim.disk('tooldef.json')).rules, { ['placeholder-description'] = 'off' })
end)

nvim.step('hover shows the signature', function()
  vim.fn.search('get_weather')
  vim.lsp.buf.hover()
  nvim.wait_for('the hover window', function()
    return vim.b.lsp_floating_preview ~= nil
  end)
  local shown = table.concat(vim.api.nvim_buf_get_lines(vim.fn.winbufnr(vim.b.lsp_floating_preview), 0, -1, true))
  assert(shown:find('get_weather(city: string)', 1, true), shown)
end)

nvim.step('rename takes the required entry along', function()
  vim.fn.search('"\\zscity":')
  vim.lsp.buf.rename('town')
  nvim.wait_for('the new name', function()
    return nvim.has('"town": {') and nvim.has('"required": ["town"]')
  end)
end)

nvim.step('completion offers the undeclared name', function()
  vim.cmd([[silent %substitute/\["town"\]/[""]/]])
  vim.fn.search([[\["\zs"]])
  local offered = nvim.ask('textDocument/completion')
  local item = (offered.items or offered)[1]
  vim.lsp.util.apply_text_edits({ item.textEdit }, vim.api.nvim_get_current_buf(), 'utf-16')
  assert(nvim.has('"required": ["town"]\n'), nvim.text())
end)
