overlay: 1.0.0
info: {title: pagination, version: '1'}
actions:
  - target: $.paths['/offset'].get
    update: {x-sdkloom-pagination: {style: offset, items: items, total: total}}
  - target: $.paths['/page'].get
    update: {x-sdkloom-pagination: {style: page, items: items}}
  - target: $.paths['/cursor'].get
    update: {x-sdkloom-pagination: {style: cursor, items: items, next: meta.next, more: more}}
