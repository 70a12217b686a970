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

nvim.step('a new config reaches a file that is open already', function()
  local folder = vim.fn.tempname()
  vim.fn.mkdir(folder)
  vim.fn.writefile(vim.split(faulty, '\n'), folder .. '/late.json')
  vim.cmd.edit(folder .. '/late.json')
  vim.cmd.split(folder .. '/tooldef.json')
  vim.api.nvim_buf_set_lines(0, 0, -1, true, { '{ "include": ["late.json"] }' })
  vim.cmd('silent write')
  vim.cmd.close()
  nvim.wait_for('tooldef to attach', function()
    return #vim.lsp.get_clients({ bufnr = 0, name = 'tooldef' }) == 1
  end)
  nvim.expect('late.json', 'unknown-type')
end)
