-- Debian 12 has Neovim 0.7, which lacks what the manual's lines need of 0.8.
if vim.lsp.start == nil then
    vim.g.do_filetype_lua = 1
    vim.lsp.start = function(config)
        vim.lsp.buf_attach_client(0, vim.lsp.start_client(config))
        vim.bo.omnifunc = "v:lua.vim.lsp.omnifunc"
    end
    vim.lsp.buf.format = vim.lsp.buf.formatting_sync
end
