# The lists and rules of `crfterm extract --method zhang2005`. To change any, put those keys in a file of your
# own and give it with --rules. Parts of speech are jieba's.

threshold: 13.4                 # the least mutual information...
threshold_characters: 210000    # ...in a text of this length; it moves with log2 of the length
separators: [的, 了, 着]         # no term holds one; nor punctuation or a digit
dictionary_words: false         # whether to list words that jieba's dictionary already has

# The paper prints only the first six of each of its lists. The rest are common words of the same kind.
prefixes: [基于, 可以, 处理, 有关, 可能, 进行, 采用, 利用, 使用, 提出, 通过, 具有, 需要, 能够, 实现, 得到, 给出, 一种, 本文]
suffixes: [问题, 方法, 结果, 错误, 进行, 困难, 表明, 可以, 提出, 具有, 研究, 情况, 方面]

needs: [v, n, vn, an, ng]       # some word must have one of these tags
ends_with: [v, n, vn, an, ng]
never_starts_with: [p, q]
never_holds: [c, r, y]
