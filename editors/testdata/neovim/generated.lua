-- Runs with fix-on-save, and extendSafeFixes for the forbidden keywords.
local nvim = require('driver')

local names = vim.fn.glob('generated-*.tools.json', false, true)
assert(#names > 0)
for _, name in ipairs(names) do
  nvim.step('saving removes the forbidden keywords from ' .. name, function()
    nvim.open(name)
    nvim.wait_for('the fix on disk', function()
      vim.cmd('silent write')
      return nvim.disk(name) == nvim.disk('expected/' .. name .. '.txt')
    end)
  end)
end
