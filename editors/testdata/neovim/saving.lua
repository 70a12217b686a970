-- Runs with the line that turns on fix-on-save.
local nvim = require('driver')
local faulty = nvim.disk('plain.json')
local fixed = faulty:gsub('"int"', '"integer"')

for _, name in ipairs({ 'save.tools.json', 'claude-tools.json' }) do
  nvim.step('saving fixes ' .. name, function()
    nvim.open(name)
    nvim.expect(name, 'unknown-type')
    -- Neovim gives the server a second, which a loaded machine can miss.
    nvim.wait_for('the fix on disk', function()
      vim.cmd('silent write')
      return nvim.disk(name) == fixed
    end)
  end)
end

for _, name in ipairs({ 'weather.tools.json', 'plain.json' }) do
  nvim.step('saving leaves ' .. name .. ' alone', function()
    local before = nvim.disk(name)
    nvim.open(name)
    vim.cmd('silent write')
    nvim.equal(nvim.disk(name), before)
  end)
end

nvim.step('extendSafeFixes in the settings removes additionalProperties on save', function()
  local client = vim.lsp.get_clients({ name = 'tooldef' })[1]
  client.settings = { tooldef = { extendSafeFixes = { 'portable' } } }
  client:notify('workspace/didChangeConfiguration', { settings = client.settings })
  nvim.open('weather.tools.json')
  nvim.wait_for('the fix on disk', function()
    vim.cmd('silent write')
    return not nvim.disk('weather.tools.json'):find('additionalProperties')
  end)
end)

nvim.step('a rename takes the ignore entry along, so that saving keeps the keyword', function()
  vim.fn.mkdir('kept')
  local tool = fixed:gsub('"integer"', '"integer", "default": 1')
  vim.fn.writefile(vim.split(tool, '\n'), 'kept/kept.tools.json')
  vim.fn.writefile({ '{ "ignore": [{ "rule": "portable", "parameter": "days" }] }' }, 'kept/tooldef.json')
  nvim.open('kept/kept.tools.json')
  vim.fn.search('"\\zsdays":')
  vim.lsp.buf.rename('count', { name = 'tooldef' })
  nvim.wait_for('the new name, and the config in its buffer', function()
    local config = vim.fn.bufnr('kept/tooldef.json')
    return nvim.has('"count": {') and #vim.lsp.get_clients({ bufnr = config, name = 'tooldef' }) > 0
  end)
  vim.cmd('silent wall')
  assert(nvim.disk('kept/tooldef.json'):find('"parameter": "count"', 1, true))
  nvim.equal(nvim.ask('textDocument/willSaveWaitUntil', { reason = 1 }) or {}, {})
  assert(nvim.disk('kept/kept.tools.json'):find('"default": 1', 1, true))
end)

nvim.step('a new config reaches a file that is open already', function()
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder)
  vim.fn.writefile({ '[1]' }, folder .. '/late.json')
  vim.cmd.edit(folder .. '/late.json')
  vim.cmd.split(folder .. '/tooldef.json')
  vim.api.nvim_buf_set_lines(0, 0, -1, true, { '{ "include": ["late.json"] }' })
  vim.cmd('silent write')
  vim.cmd.close()
  nvim.wait_for('tooldef to attach', function()
    return #vim.lsp.get_clients({ bufnr = 0, name = 'tooldef' }) == 1
  end)
  nvim.wait_for('a finding', function()
    return #vim.diagnostic.get(0) > 0
  end)
end)
