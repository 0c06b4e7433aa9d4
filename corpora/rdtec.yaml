title: ACL RD-TEC 2.0 (English terms of computational linguistics)
credit: >-
  QasemiZadeh and Schumann (2016), "The ACL RD-TEC 2.0"
licence: CC BY-NC-SA 4.0

downloads:
  - url: https://github.com/languagerecipes/acl-rd-tec-2.0/archive/39142690c8a062704b134e4013c0d5bc1c96e7f9.zip
    inside: acl-rd-tec-2.0-39142690c8a062704b134e4013c0d5bc1c96e7f9/distribution/
    files:
      'annoitation_files/annotator2/*/*.xml': 80d97ff2e14c99b3766b653d9b60028b08f52c8a74e2baa20832d779aad6b4bf

# It comes with no split. These are the second annotator's abstracts, up to 2003 and from 2005.
splits:
  train:
    - 'annoitation_files/annotator2/[789]?/*.xml'
    - 'annoitation_files/annotator2/0[13]/*.xml'
  test: 'annoitation_files/annotator2/0[56]/*.xml'
  all: 'annoitation_files/annotator2/*/*.xml'
