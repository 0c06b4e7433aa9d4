# Regular expressions for what Chinese patents and papers put around their terms.

lead:       # cut from the start of a term
  - '[所上前]述的?'
  - '[该該]'
  - '一[种種]'
  - '每?[一两兩各每][个個]'
  - '若干[个個]?'
trail:      # cut from its end: the numeral that points into a drawing, or a gloss in brackets
  - '(?<=\p{Han})\s*[(（][^()（）]*[)）]'
  - '(?<=\p{Han}{2})\s*\d{1,4}[a-z]?'
never:      # a string that holds one of these, in simplified characters, is not listed
  - '所述|权利要求|权利声明|特征在于|本发明|本申请|本公开|实用新型|实施例|实施方式|技术方案|有益效果|说明书|附图'
  - '^(?:权利|摘要|标题|关键词|参考文献|目录|引言|前言|结论|小结|练习|习题|致谢|附录|中图分类号|文献标[识志]码|本文|特征是|步骤\w{0,3}|[图表式页])$'
  - 'CN\d{6}|\d/\d+页'
  - '^[A-Za-z]$'
  - '(?:[A-Za-z]+ ){5}'
