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
